package dev.ptxport.service.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A Valkey with the users that the deployments ship, and still a default one for the test. */
public final class ShippedValkey {
  private static final Path USERS = Path.of("../k8s/base/valkey/users.acl");

  private ShippedValkey() {}

  public static ValkeyServer start() throws IOException {
    var arguments = new ArrayList<>(List.of("--maxmemory-policy", "volatile-lru"));
    for (String line : Files.readAllLines(USERS)) {
      if (!line.startsWith("user default")) {
        arguments.addAll(List.of(("--" + line.replaceAll("#\\w+_SHA256", ">secret")).split(" ")));
      }
    }
    return ValkeyServer.start(arguments.toArray(String[]::new));
  }

  public static String url(ValkeyServer valkey, String user) {
    return valkey.url().replace("//", "//" + user + ":secret@");
  }
}
