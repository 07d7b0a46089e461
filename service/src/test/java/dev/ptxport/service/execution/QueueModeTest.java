package dev.ptxport.service.execution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.ptxport.service.testing.Reply;
import dev.ptxport.service.testing.Requests;
import dev.ptxport.service.testing.ShippedValkey;
import dev.ptxport.service.testing.ValkeyServer;
import io.lettuce.core.RedisClient;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.api.sync.RedisCommands;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.context.ConfigurableApplicationContext;

/** An API node and a worker in this JVM, each with the credentials that the deployments give it. */
class QueueModeTest extends ExecutionContract {
  private ValkeyServer valkey;
  private ConfigurableApplicationContext worker;

  @BeforeAll
  void start() throws IOException {
    valkey = ShippedValkey.start();
    startNode(
        "ptxport.execution.mode=queue", "ptxport.valkey.url=" + ShippedValkey.url(valkey, "api"));
    Reply alone = api.postJson("/executions", Requests.of("increment"));
    assertThat(alone.status()).isEqualTo(422);
    assertThat(alone.detail()).contains("no worker is connected");

    worker =
        WorkerApplication.create()
            .run(
                "--ptxport.valkey.url=" + ShippedValkey.url(valkey, "worker"),
                "--ptxport.execution.spares=0");
    await().atMost(Duration.ofMinutes(2)).until(worker.getBean(Worker.class)::isReady);
  }

  @AfterAll
  void stop() {
    worker.close();
    assertThat(api.get("/devices").json().path("devices")).isEmpty();
    node.close();
    valkey.close();
  }

  @Test
  void onlyAnEndedExecutionCanExpireOrBeEvicted() {
    String location = Requests.start(api, Requests.of("spin"));
    String key = QueueConnection.PREFIX + location.replace("/executions/", "job:");
    Requests.awaitRunning(api, location);

    valkey.call(commands -> commands.configSet("maxmemory", "1"));
    try {
      await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> valkey.call(commands -> commands.keys("ptxport:cache:*")).isEmpty());
      assertThat(api.postJson("/executions", Requests.of("spin")).status()).isEqualTo(503);
      assertThat(Requests.status(api.get(location))).isEqualTo("running");
    } finally {
      valkey.call(commands -> commands.configSet("maxmemory", "0"));
    }

    api.send("DELETE", location, new byte[0]);
    assertThat(valkey.<Long>call(commands -> commands.ttl(key))).isBetween(1L, 600L);
  }

  @Test
  void aWorkerRefusesALeaseThatWouldLapseInMidJob() {
    String url = "--ptxport.valkey.url=" + ShippedValkey.url(valkey, "worker");

    assertThatThrownBy(() ->
            WorkerApplication.create()
                .run(url, "--ptxport.execution.lease=500ms", "--ptxport.execution.spares=0"))
        .rootCause()
        .hasMessageContaining("at least 2s");
  }

  @Test
  void aWorkersCredentialsCannotTouchTheCache() {
    try (RedisClient client = RedisClient.create(ShippedValkey.url(valkey, "worker"))) {
      RedisCommands<String, String> commands = client.connect().sync();
      String key = "ptxport:cache:any";
      List<Runnable> attempts =
          List.of(
              () -> commands.set(key, "forged"),
              () -> commands.get(key),
              () -> commands.hset(key, "field", "forged"),
              () ->
                  commands.eval(
                      "return redis.call('HSET', ARGV[1], 'a', 'b')",
                      ScriptOutputType.INTEGER,
                      new String[0],
                      key),
              () -> commands.rename(QueueConnection.PREFIX + "workers", key),
              commands::flushall);

      assertThat(attempts)
          .allSatisfy(attempt ->
              assertThatThrownBy(attempt::run).hasMessageMatching("(?s).*(NOPERM|ACL failure).*"));
    }
  }
}
