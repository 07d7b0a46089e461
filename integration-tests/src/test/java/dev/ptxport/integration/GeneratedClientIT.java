package dev.ptxport.integration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ptxport.service.testing.Modules;
import generated.client.ApiClient;
import generated.client.ApiException;
import generated.client.api.CompileApi;
import generated.client.api.ExecuteApi;
import generated.client.model.Argument;
import generated.client.model.Buffer;
import generated.client.model.CompileRequest;
import generated.client.model.Execution;
import generated.client.model.ExecutionRequest;
import generated.client.model.Kernel;
import generated.client.model.Launch;
import generated.client.model.Translation;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Uses the product through nothing but the client that openapi-generator makes of its definition.
 */
class GeneratedClientIT {
  private static final String SOURCE = Modules.HEADER + Modules.kernel("fill", 40);

  @AutoClose private static final Node node = Node.serve(Map.of("PTXPORT_EXECUTION_MODE", "local"));
  private final ApiClient client = new ApiClient();

  @BeforeEach
  void connect() {
    client.updateBaseUri(node.api().url());
  }

  @Test
  void compiles() throws ApiException {
    var api = new CompileApi(client);

    Translation translation =
        api.compile(new CompileRequest().source(SOURCE), null, null, null, null, null, null, null);

    assertThat(translation.getSpirv()).isEqualTo(Modules.spirvOf(SOURCE));
    assertThat(translation.getKernels()).map(Kernel::getName).containsExactly("fill");
    assertThat(api.getArtifact(translation.getKey(), null).getSpirv())
        .isEqualTo(translation.getSpirv());
  }

  @Test
  void executes() throws ApiException {
    var api = new ExecuteApi(client);
    Launch launch =
        new Launch()
            .kernel("fill")
            .grid(List.of(1))
            .block(List.of(3))
            .addArgsItem(new Argument().buffer("out"));
    ExecutionRequest request =
        new ExecutionRequest()
            .source(SOURCE)
            .device(api.listDevices().getDevices().getFirst().getId())
            .putBuffersItem("out", new Buffer().type(Buffer.TypeEnum.U32).count(3L))
            .addLaunchesItem(launch);

    Execution execution = api.execute(request, null);

    assertThat(execution.getStatus())
        .as(execution.getMessage())
        .isEqualTo(Execution.StatusEnum.SUCCEEDED);
    assertThat(execution.getBuffers().get("out").getBase64())
        .containsExactly(40, 0, 0, 0, 41, 0, 0, 0, 42, 0, 0, 0);
  }
}
