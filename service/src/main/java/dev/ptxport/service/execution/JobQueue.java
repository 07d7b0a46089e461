package dev.ptxport.service.execution;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ptxport.runner.job.Job;
import dev.ptxport.runner.job.Planner;
import dev.ptxport.runner.json.DeviceJson;
import dev.ptxport.runner.model.Device;
import dev.ptxport.runner.model.Execution;
import dev.ptxport.runner.model.Result;
import dev.ptxport.runner.model.Status;
import dev.ptxport.runner.wire.JobCodec;
import dev.ptxport.runner.wire.ResultCodec;
import dev.ptxport.service.security.Client;
import io.lettuce.core.Consumer;
import io.lettuce.core.KeyValue;
import io.lettuce.core.Range;
import io.lettuce.core.RedisBusyException;
import io.lettuce.core.RedisException;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.StreamMessage;
import io.lettuce.core.XAutoClaimArgs;
import io.lettuce.core.XGroupCreateArgs;
import io.lettuce.core.XReadArgs;
import io.lettuce.core.api.sync.RedisCommands;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The jobs in Valkey, as API nodes and workers both see them. */
final class JobQueue {
  /*
   * An execution is a hash, and until it ends also an entry in its device's stream and a member of
   * its owner's set. None of these expires before then, so under `volatile-lru` Valkey evicts the
   * cache and never a job.
   *
   * A worker takes an entry through the consumer group, and keeps claiming it while the job runs.
   * An entry that nobody has claimed for a whole lease goes to another worker. A job may thus run
   * twice; the first result stands.
   */

  /** Carries the id of each execution that ends. */
  static final String ENDED_CHANNEL = QueueConnection.PREFIX + "ended";

  private static final String STREAMS = QueueConnection.PREFIX + "streams";
  private static final String GROUP = "workers";

  /** Attempts tell workers apart, so they share a name and leave no dead consumers behind. */
  private static final Consumer<String> CONSUMER = Consumer.from(GROUP, "worker");

  enum Admission {
    ACCEPTED,
    QUEUE_FULL,
    OVER_SHARE
  }

  /** One worker's turn at a job. Attempts count from 1. */
  record Attempt(String id, String deviceId, String entry, long number) {}

  private final QueueConnection valkey;
  private final ExecutionProperties properties;
  private final ExecutionMeters meters;

  /** Where the search for silent workers' jobs goes on, since each call looks at only a few. */
  private String claimCursor = "0-0";

  JobQueue(QueueConnection valkey, ExecutionProperties properties, ExecutionMeters meters) {
    this.meters = meters;
    this.valkey = valkey;
    this.properties = properties;
  }

  Admission submit(String id, Client owner, Planner.Plan plan) {
    byte[] admission =
        valkey.run(
            QueueConnection.Script.SUBMIT,
            ScriptOutputType.VALUE,
            List.of(
                hash(id),
                stream(plan.device().id()),
                QueueConnection.PREFIX + "pending:" + owner.name(),
                STREAMS),
            id,
            owner.name(),
            DeviceJson.writeAll(List.of(plan.device())),
            JobCodec.encode(plan.job()),
            properties.queueLength(),
            properties.pendingPerClient());
    return Admission.valueOf(new String(admission, UTF_8));
  }

  boolean belongsTo(String id, Client owner) {
    return Arrays.equals(valkey.commands().hget(hash(id), "owner"), owner.name().getBytes(UTF_8));
  }

  Optional<Execution> find(String id) {
    List<KeyValue<String, byte[]>> fields =
        valkey.commands().hmget(hash(id), "device", "attempts", "result");
    if (!fields.get(0).hasValue()) {
      return Optional.empty();
    }
    Device device = QueueConnection.readDevices(fields.get(0).getValue()).getFirst();
    Result result =
        fields.get(2).hasValue()
            ? ResultCodec.decode(fields.get(2).getValue())
            : Result.of(fields.get(1).hasValue() ? Status.RUNNING : Status.QUEUED, null);
    return Optional.of(new Execution(id, device, result));
  }

  /** Ends an execution, unless it has ended. */
  void finish(String id, Ending ending) {
    boolean first =
        valkey.<Boolean>run(
            QueueConnection.Script.FINISH,
            ScriptOutputType.BOOLEAN,
            List.of(hash(id)),
            id,
            ResultCodec.encode(ending.result()),
            properties.resultTtl().toMillis(),
            ENDED_CHANNEL);
    if (first) {
      meters.count(ending);
    }
  }

  /** The unfinished executions of one device. */
  long backlog(String deviceId) {
    return valkey.commands().xlen(stream(deviceId));
  }

  /** The devices that jobs were ever sent to. */
  List<String> deviceIds() {
    return valkey.commands().smembers(STREAMS).stream()
        .map(stream -> new String(stream, UTF_8).substring(stream("").length()))
        .toList();
  }

  /** The unfinished executions of one device that were accepted at least {@code age} ago. */
  List<String> olderThan(Duration age, String deviceId) {
    long now = 1000 * Long.parseLong(new String(valkey.commands().time().getFirst(), UTF_8));
    Range<String> entries = Range.create("-", Long.toString(Math.max(0, now - age.toMillis())));
    return valkey.commands().xrange(stream(deviceId), entries).stream()
        .map(JobQueue::idIn)
        .toList();
  }

  /** Takes a job that a silent worker left, or else waits up to {@code patience} for a new one. */
  @SuppressWarnings("unchecked")
  Optional<Attempt> take(String deviceId, Duration patience) {
    RedisCommands<String, byte[]> commands = valkey.commands();
    String stream = stream(deviceId);
    List<StreamMessage<String, byte[]>> entries;
    try {
      var silent =
          XAutoClaimArgs.Builder.xautoclaim(CONSUMER, properties.lease(), claimCursor).count(1);
      var claimed = commands.xautoclaim(stream, silent);
      claimCursor = claimed.getId();
      entries = claimed.getMessages();
      if (entries.isEmpty()) {
        entries =
            commands.xreadgroup(
                CONSUMER,
                XReadArgs.Builder.count(1).block(patience),
                XReadArgs.StreamOffset.lastConsumed(stream));
      }
    } catch (RedisException e) {
      if (!String.valueOf(e.getMessage()).startsWith("NOGROUP")) {
        throw e;
      }
      createGroup(stream);
      return Optional.empty();
    }
    return entries.stream().findFirst().flatMap(entry -> start(deviceId, entry));
  }

  /** Empty if the execution has ended meanwhile. */
  Optional<Job> job(Attempt attempt) {
    return Optional.ofNullable(valkey.commands().hget(hash(attempt.id()), "job"))
        .map(JobCodec::decode);
  }

  /** Extends the lease. Returns false if the job was cancelled or has gone to another worker. */
  boolean renew(Attempt attempt) {
    return valkey.<Boolean>run(
        QueueConnection.Script.RENEW,
        ScriptOutputType.BOOLEAN,
        List.of(hash(attempt.id()), stream(attempt.deviceId())),
        attempt.entry(),
        attempt.number());
  }

  private Optional<Attempt> start(String deviceId, StreamMessage<String, byte[]> entry) {
    String id = idIn(entry);
    long number =
        valkey.<Long>run(
            QueueConnection.Script.START,
            ScriptOutputType.INTEGER,
            List.of(hash(id), stream(deviceId)),
            entry.getId());
    return number == 0
        ? Optional.empty()
        : Optional.of(new Attempt(id, deviceId, entry.getId(), number));
  }

  private void createGroup(String stream) {
    try {
      valkey
          .commands()
          .xgroupCreate(
              XReadArgs.StreamOffset.from(stream, "0"), GROUP, XGroupCreateArgs.Builder.mkstream());
    } catch (RedisBusyException anotherWorkerWasFirst) {
      // The group exists, which is all that matters.
    }
  }

  private static String idIn(StreamMessage<String, byte[]> entry) {
    return new String(entry.getBody().getOrDefault("id", new byte[0]), UTF_8);
  }

  private static String hash(String id) {
    return QueueConnection.PREFIX + "job:" + id;
  }

  private static String stream(String deviceId) {
    return QueueConnection.PREFIX + "stream:" + deviceId;
  }
}
