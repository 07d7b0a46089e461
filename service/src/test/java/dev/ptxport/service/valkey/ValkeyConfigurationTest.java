package dev.ptxport.service.valkey;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ptxport.service.testing.Ports;
import dev.ptxport.service.testing.ValkeyServer;
import io.lettuce.core.RedisClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

class ValkeyConfigurationTest {
  private static final String PASSWORD = "p@ss/w#rd";

  @TempDir Path folder;
  private final ApplicationContextRunner runner =
      new ApplicationContextRunner().withUserConfiguration(ValkeyConfiguration.class);

  @Test
  void thereIsNoClientWithoutAUrl() {
    runner
        .withPropertyValues("ptxport.valkey.url=")
        .run(context -> assertThat(context).doesNotHaveBean(RedisClient.class));
  }

  @Test
  void aMalformedUrlIsNotRepeated() {
    assertThatThrownBy(new ValkeyProperties("redis://user:hunter 2@127.0.0.1", null, null)::uri)
        .hasMessageContaining("ptxport.valkey.url")
        .hasMessageNotContaining("hunter")
        .hasNoCause();
  }

  @Test
  void speaksTlsOnlyToATrustedServer() throws Exception {
    Path key = folder.resolve("key.pem");
    Path certificate = folder.resolve("certificate.pem");
    makeCertificate(key, certificate);
    int port = Ports.free();
    ApplicationContextRunner client =
        runner.withPropertyValues(
            "ptxport.valkey.url=valkeys://node@127.0.0.1:" + port,
            "ptxport.valkey.password=" + PASSWORD);

    try (var _ =
        ValkeyServer.start(
            "--tls-port",
            "" + port,
            "--tls-key-file",
            key.toString(),
            "--tls-cert-file",
            certificate.toString(),
            "--tls-auth-clients",
            "no",
            "--user",
            "node",
            "on",
            ">" + PASSWORD,
            "+@all")) {
      client
          .withPropertyValues("ptxport.valkey.ca-file=" + certificate)
          .run(context ->
              assertThat(context.getBean(RedisClient.class).connect().sync().aclWhoami())
                  .isEqualTo("node"));
      client.run(context ->
          assertThatThrownBy(context.getBean(RedisClient.class)::connect)
              .hasStackTraceContaining("SSLHandshakeException"));
    }
  }

  private void makeCertificate(Path key, Path certificate) throws Exception {
    Path store = folder.resolve("store.p12");
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    command.addAll(
        List.of("-genkeypair", "-keyalg", "EC", "-alias", "valkey", "-dname", "CN=test"));
    command.addAll(
        List.of("-ext", "san=ip:127.0.0.1", "-storepass", PASSWORD, "-keystore", store.toString()));
    assertThat(new ProcessBuilder(command).start().waitFor()).isZero();

    KeyStore made = KeyStore.getInstance(store.toFile(), PASSWORD.toCharArray());
    Files.writeString(
        key, pem("PRIVATE KEY", made.getKey("valkey", PASSWORD.toCharArray()).getEncoded()));
    Files.writeString(certificate, pem("CERTIFICATE", made.getCertificate("valkey").getEncoded()));
  }

  private static String pem(String label, byte[] content) {
    return "-----BEGIN %s-----\n%s\n-----END %1$s-----\n"
        .formatted(label, Base64.getMimeEncoder().encodeToString(content));
  }
}
