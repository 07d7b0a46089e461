package dev.ptxport.runner.sandbox;

import dev.ptxport.runner.job.Job;
import dev.ptxport.runner.json.DeviceJson;
import dev.ptxport.runner.model.Result;
import dev.ptxport.runner.model.Status;
import dev.ptxport.runner.opencl.OpenClDevice;
import dev.ptxport.runner.wire.JobCodec;
import dev.ptxport.runner.wire.ResultCodec;
import java.io.EOFException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;

/**
 * The program inside the sandbox. It answers each job with an empty frame before each launch, and
 * then the result. An empty frame in place of a job asks for the devices.
 */
public final class RunnerMain {
  private final List<OpenClDevice> devices = OpenClDevice.discover();
  private final OutputStream out;

  private RunnerMain(OutputStream out) {
    this.out = out;
  }

  public static void main(String[] args) throws IOException {
    // Drivers print to the standard output as they please.
    try (var out = new FileOutputStream("/proc/self/fd/" + Sandbox.OUTPUT_DESCRIPTOR)) {
      var runner = new RunnerMain(out);
      while (true) {
        byte[] request = Frames.read(System.in, Integer.MAX_VALUE);
        runner.send(request.length == 0 ? runner.describeDevices() : runner.run(request));
      }
    } catch (EOFException e) {
      // The node has no more jobs.
    }
  }

  private byte[] describeDevices() {
    return DeviceJson.writeAll(devices.stream().map(OpenClDevice::description).toList());
  }

  private byte[] run(byte[] request) {
    Job job = JobCodec.decode(request);
    return ResultCodec.encode(
        devices.stream()
            .filter(device -> device.description().id().equals(job.deviceId()))
            .findFirst()
            .map(device -> device.run(job, () -> send(new byte[0])))
            .orElseGet(() -> Result.of(Status.FAILED, "the device has gone from this machine")));
  }

  private void send(byte[] message) {
    try {
      Frames.write(out, message);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
