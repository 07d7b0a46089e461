package dev.ptxport.service.security;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ptxport.service.hash.Sha256;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;

/** Start-up's checks, on settings given as the environment variables that the docs name. */
class ApiKeysTest {
  private static final String HASH = Sha256.of("secret".getBytes(UTF_8)).hex();

  @Test
  void withNoSettingsOnlyLoopbackStarts() {
    assertThat(keys(true, Map.of()).anonymous().getAuthorities()).containsOnly(Scope.values());
    assertThatThrownBy(() -> keys(false, Map.of()))
        .hasMessageContaining("PTXPORT_SECURITY_ANONYMOUS_SCOPES");
  }

  @Test
  void anonymousClientsGetTheNamedScopes() {
    assertThat(keys(false, Map.of("ANONYMOUS_SCOPES", "read,compile")).anonymous().getAuthorities())
        .containsOnly(Scope.READ, Scope.COMPILE);
    assertThat(keys(false, Map.of("ANONYMOUS_SCOPES", "")).anonymous().getAuthorities()).isEmpty();
  }

  @Test
  void aKeyShutsAnonymousClientsOut() {
    ApiKeys keys = keys(true, Map.of("KEYS_CI_SHA256", HASH, "KEYS_CI_SCOPES", "read"));

    assertThat(keys.anonymous().getAuthorities()).isEmpty();
    assertThat(keys.find("secret").getPrincipal()).isEqualTo(new Client("ci"));
  }

  @Test
  void aKeyInPlaceOfItsHashIsRefusedAndNotRepeated() {
    assertThatThrownBy(
            () -> keys(true, Map.of("KEYS_CI_SHA256", "secret", "KEYS_CI_SCOPES", "read")))
        .hasMessageContaining("SHA-256")
        .hasMessageNotContaining("secret");
  }

  @Test
  void aTemporaryKeyExpires() {
    ApiKeys keys = keys(true, Map.of());
    List<String> lent = new ArrayList<>();

    keys.withTemporaryKey(
        "self",
        Set.of(Scope.READ),
        key -> {
          assertThat(keys.find(key)).isNotNull();
          lent.add(key);
        });

    assertThat(keys.find(lent.getFirst())).isNull();
  }

  @Test
  void aKeyMayHaveItsOwnQuota() {
    Quota quota =
        keys(
                true,
                Map.of(
                    "KEYS_CI_SHA256",
                    HASH,
                    "KEYS_CI_SCOPES",
                    "read",
                    "KEYS_CI_CONCURRENTREQUESTS",
                    "1"))
            .find("secret")
            .quota();

    quota.enter();

    assertThatThrownBy(quota::enter).hasMessageContaining("1 requests at once");
  }

  private static ApiKeys keys(boolean onLoopback, Map<String, String> variables) {
    Map<String, Object> environment = new HashMap<>();
    variables.forEach((name, value) -> environment.put("PTXPORT_SECURITY_" + name, value));
    var source =
        new SystemEnvironmentPropertySource(
            StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME, environment);
    return new ApiKeys(
        new Binder(ConfigurationPropertySources.from(source))
            .bindOrCreate("ptxport.security", SecurityProperties.class),
        onLoopback);
  }
}
