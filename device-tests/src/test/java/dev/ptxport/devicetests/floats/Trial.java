package dev.ptxport.devicetests.floats;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.ptxport.devicetests.PtxModule;
import dev.ptxport.devicetests.sweep.Statement;
import dev.ptxport.runner.model.Argument;
import dev.ptxport.runner.model.Buffer;
import dev.ptxport.runner.model.Dim3;
import dev.ptxport.runner.model.ElementType;
import dev.ptxport.runner.model.Launch;
import dev.ptxport.runner.model.Workload;
import dev.ptxport.translator.syntax.PtxType;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.LongStream;

/**
 * Runs statements in one kernel, each thread on its own row of operands, and judges the results.
 */
final class Trial {
  /** A statement, and the types of its source operands. */
  record Subject(Statement statement, List<PtxType> sources) {}

  /** One statement in the kernel. With constant operands, all its rows are the same. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Probe(Subject subject, long[][] rows, boolean constant) {}

  private static final int BLOCK = 64;

  private final int rowCount;
  private final List<Probe> probes = new ArrayList<>();
  private final Map<List<PtxType>, long[][]> tables = new HashMap<>();
  private final Map<List<PtxType>, Integer> firstColumns = new HashMap<>();
  private final LongStream.Builder columns = LongStream.builder();
  private final StringBuilder body = new StringBuilder();
  private int columnCount;
  private List<PtxType> loaded = List.of();

  Trial(int rowCount) {
    this.rowCount = rowCount;
  }

  /** Adds the subject on operands from memory. */
  void add(Subject subject, Function<List<PtxType>, long[][]> inputs) {
    List<PtxType> sources = subject.sources();
    long[][] rows = tables.computeIfAbsent(sources, inputs);
    int firstColumn = firstColumns.computeIfAbsent(sources, _ -> addColumns(rows));
    if (!sources.equals(loaded)) {
      for (int i = 0; i < sources.size(); i++) {
        body.append("ld.global.b64 %%bits, [%%in+%d];\n".formatted(offset(firstColumn + i)));
        assign(i, sources.get(i));
      }
      loaded = sources;
    }
    emit(new Probe(subject, rows, false));
  }

  /** Adds the subject on one of the rows that it has been given, as constants. */
  void addFolded(Subject subject, Random random) {
    addFolded(subject, tables.get(subject.sources())[random.nextInt(rowCount)]);
  }

  /** Adds the subject on constants, for the translator or the driver to fold. */
  void addFolded(Subject subject, long... row) {
    for (int i = 0; i < row.length; i++) {
      body.append("mov.b64 %%bits, 0x%x;\n".formatted(row[i]));
      assign(i, subject.sources().get(i));
    }
    loaded = List.of();
    emit(new Probe(subject, new long[][] {row}, true));
  }

  /** The first wrong result of each statement on each target. */
  List<String> mistakes() {
    Map<String, Buffer> buffers = new LinkedHashMap<>();
    buffers.put(
        "in",
        Buffer.of(ElementType.U64, ElementType.U64.toBytes(columns.add(0).build().toArray())));
    buffers.put("out", Buffer.zeroed(ElementType.U64, (long) probes.size() * rowCount));
    var launch =
        new Launch(
            "trial",
            new Dim3(rowCount / BLOCK, 1, 1),
            new Dim3(BLOCK, 1, 1),
            0,
            List.of(Argument.address("in", 0), Argument.address("out", 0)));
    Map<Object, LongBuffer> outputs = new LinkedHashMap<>();
    PtxModule.of(module())
        .runEverywhere(Workload.of(buffers, launch))
        .forEach((target, result) ->
            outputs.put(
                target, ByteBuffer.wrap(result.bytes("out")).order(LITTLE_ENDIAN).asLongBuffer()));
    List<String> mistakes = new ArrayList<>();
    for (int i = 0; i < probes.size(); i++) {
      judge(probes.get(i), i * rowCount, outputs, mistakes);
    }
    return mistakes;
  }

  private static void judge(
      Probe probe, int start, Map<Object, LongBuffer> outputs, List<String> mistakes) {
    var reference = new Reference(probe.subject().statement());
    long[] expected =
        Arrays.stream(probe.rows())
            .mapToLong(row -> reference.result(probe.subject().sources(), row))
            .toArray();
    outputs.forEach((target, output) -> {
      for (int row = 0; row < expected.length; row++) {
        long actual = output.get(start + row);
        if (!reference.matches(expected[row], actual)) {
          mistakes.add(
              "%s: %s of %s%s gave %x, not %x"
                  .formatted(
                      target,
                      probe.subject().statement().mnemonic(),
                      probe.constant() ? "the constants " : "",
                      Arrays.stream(probe.rows()[row]).mapToObj(Long::toHexString).toList(),
                      actual,
                      expected[row]));
          return;
        }
      }
    });
  }

  private int addColumns(long[][] rows) {
    int first = columnCount;
    for (int i = 0; i < rows[0].length; i++) {
      for (long[] row : rows) {
        columns.add(row[i]);
      }
      columnCount++;
    }
    return first;
  }

  private void assign(int source, PtxType type) {
    body.append(
        type == PtxType.PRED
            ? "and.b64 %%bits, %%bits, 1;\nsetp.ne.b64 %s, %%bits, 0;\n"
                .formatted(register(source, type))
            : "cvt.u%d.u64 %s, %%bits;\n".formatted(type.bits(), register(source, type)));
  }

  private void emit(Probe probe) {
    Statement statement = probe.subject().statement();
    String destination = statement.operands().getFirst();
    List<String> operands =
        new ArrayList<>(
            List.of(
                destination.replaceAll("_\\d+", "_result").replace("|%pred_result", "|%second")));
    List<PtxType> sources = probe.subject().sources();
    for (int i = 0; i < sources.size(); i++) {
      operands.add(register(i, sources.get(i)));
    }
    body.append(statement.withOperands(operands)).append('\n');
    String kind = destination.substring(1, destination.indexOf('_'));
    if (kind.equals("pred")) {
      body.append("selp.b32 %b32_result, 1, 0, %pred_result;\n");
      body.append(
          destination.contains("|") ? "@%second or.b32 %b32_result, %b32_result, 2;\n" : "");
      kind = "b32";
    }
    body.append(
        "st.global.%s [%%out+%d], %%%s_result;\n".formatted(kind, offset(probes.size()), kind));
    probes.add(probe);
  }

  private long offset(int column) {
    return (long) column * rowCount * Long.BYTES;
  }

  private static String register(int source, PtxType type) {
    return (type == PtxType.PRED ? "%pred_" : "%b" + type.bits() + "_") + source;
  }

  private String module() {
    return """
    .version 9.0
    .target sm_100a
    .address_size 64
    .entry trial(.param .u64 in, .param .u64 out) {
    .reg .pred %pred_<3>, %pred_result, %second;
    .reg .b8 %b8_<3>, %b8_result;
    .reg .b16 %b16_<3>, %b16_result;
    .reg .b32 %b32_<3>, %b32_result;
    .reg .b64 %b64_<3>, %b64_result, %bits, %in, %out;
    mov.u32 %b32_0, %ctaid.x;
    mov.u32 %b32_1, %ntid.x;
    mov.u32 %b32_2, %tid.x;
    mad.lo.u32 %b32_0, %b32_0, %b32_1, %b32_2;
    ld.param.u64 %in, [in];
    ld.param.u64 %out, [out];
    mad.wide.u32 %in, %b32_0, 8, %in;
    mad.wide.u32 %out, %b32_0, 8, %out;
    """
        + body
        + "}\n";
  }
}
