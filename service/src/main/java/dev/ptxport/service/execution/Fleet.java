package dev.ptxport.service.execution;

import dev.ptxport.runner.json.DeviceJson;
import dev.ptxport.runner.model.Device;
import io.lettuce.core.ScriptOutputType;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.TreeMap;

/** The workers that are alive, and their devices. Valkey's clock decides who has gone silent. */
record Fleet(QueueConnection valkey) {
  /** Each worker with the time at which it counts as gone, and each worker's devices. */
  private static final List<String> KEYS =
      List.of(QueueConnection.PREFIX + "workers", QueueConnection.PREFIX + "devices");

  /** Announces a worker for the length of {@code lease}; zero withdraws it. */
  void advertise(String worker, List<Device> devices, Duration lease) {
    valkey.run(
        QueueConnection.Script.ADVERTISE,
        ScriptOutputType.INTEGER,
        KEYS,
        worker,
        DeviceJson.writeAll(devices),
        lease.toMillis());
  }

  int workers() {
    return advertisements().size();
  }

  /** Workers with the same device share its queue, so a job must fit the smallest of them. */
  Collection<Device> devices() {
    var byId = new TreeMap<String, Device>();
    for (byte[] advertisement : advertisements()) {
      for (Device device : QueueConnection.readDevices(advertisement)) {
        byId.merge(
            device.id(),
            device,
            (one, other) -> one.memoryBytes() <= other.memoryBytes() ? one : other);
      }
    }
    return byId.values();
  }

  private List<byte[]> advertisements() {
    return valkey.run(QueueConnection.Script.FLEET, ScriptOutputType.MULTI, KEYS);
  }
}
