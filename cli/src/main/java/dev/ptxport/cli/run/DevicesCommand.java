package dev.ptxport.cli.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ptxport.cli.io.Environment;
import dev.ptxport.cli.io.Exit;
import dev.ptxport.cli.io.Messages;
import dev.ptxport.cli.remote.ServerOption;
import dev.ptxport.runner.json.DeviceJson;
import dev.ptxport.runner.model.Device;
import dev.ptxport.runner.sandbox.SandboxSettings;
import dev.ptxport.runner.sandbox.SandboxedRunner;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "devices", description = "Lists the devices of this machine, or of a fleet.")
public final class DevicesCommand implements Callable<Integer> {
  @Option(names = "--json", description = "Print all that is known, as GET /devices does.")
  private boolean json;

  @Mixin private ServerOption server = new ServerOption();

  private final Environment environment;

  public DevicesCommand(Environment environment) {
    this.environment = environment;
  }

  @Override
  public Integer call() throws InterruptedException {
    try (Backend backend = Backend.open(server, environment, SandboxSettings.defaults())) {
      List<Device> devices = backend.devices();
      environment.println(json ? new String(DeviceJson.writeAll(devices), UTF_8) : table(devices));
      if (backend instanceof LocalBackend(SandboxedRunner runner)) {
        var messages = new Messages(environment, Messages.Format.TEXT, Messages.Colour.AUTO);
        runner.unusableRuntimes().forEach(why -> messages.warning(null, "no-device", why));
      }
    }
    return Exit.SUCCESS.code();
  }

  private static String table(List<Device> devices) {
    int idWidth = devices.stream().mapToInt(device -> device.id().length()).max().orElse(1);
    String row = "%-" + idWidth + "s  %-4s  %s";
    var lines = new StringJoiner("\n").add(row.formatted("ID", "TYPE", "PLATFORM AND NAME"));
    for (Device device : devices) {
      lines.add(
          row.formatted(device.id(), device.type(), device.platform() + ": " + device.name()));
    }
    return Messages.printable(lines.toString());
  }
}
