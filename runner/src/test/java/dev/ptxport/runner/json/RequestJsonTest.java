package dev.ptxport.runner.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ptxport.runner.model.Case;
import dev.ptxport.runner.model.InvalidRequestException;
import dev.ptxport.runner.model.Request;
import dev.ptxport.runner.model.Tolerance;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RequestJsonTest {
  private static final String LAUNCH = "'launches':[{'kernel':'k','grid':[1],'block':[1]}]";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          u8  | 0, 255                   | 00ff
          s16 | -32768, 2.0              | 00800200
          u64 | 18446744073709551615     | ffffffffffffffff
          s64 | -9223372036854775808     | 0000000000000080
          f32 | 1, -0.0                  | 0000803f00000080
          f32 | -0, 0                    | 0000008000000000
          u8  | -0                       | 00
          f64 | 18446744073709551616     | 000000000000f043
          # Just above a tie, which rounding to f32 first would lose.
          f16 | 1.00048828125000001e0, 1.0004882812500002, 65504 | 003c013cff7b
          """)
  void encodesValuesWhicheverFieldComesFirst(String type, String values, String hex)
      throws IOException {
    Request request =
        read(
            "{'source':'','buffers':{'x':{'values':[%s],'type':'%s'}},%s}"
                .formatted(values, type, LAUNCH));

    assertThat(HexFormat.of().formatHex(request.workload().buffers().get("x").contents()))
        .isEqualTo(hex);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          'buffers':{'x':{'type':'u8','values':[256]}}        | /buffers/x: 256 does not fit u8
          'buffers':{'x':{'type':'u32','values':[-1]}}        | -1 does not fit u32
          'buffers':{'x':{'type':'s32','values':[1.5]}}       | 1.5 does not fit s32
          'buffers':{'x':{'type':'f32','values':[1e39]}}      | does not fit f32
          'buffers':{'x':{'type':'f32','values':['nan']}}     | /buffers/x/values/0: expected a number
          'buffers':{'x':{'type':'i32','count':1}}            | unknown type `i32`; the choices are u8,
          'buffers':{'x':{'count':1}}                         | `type` is missing
          'buffers':{'x':{'type':'u8','count':1,'values':[]}} | only one of
          'buffers':{'x':{'type':'u32','base64':'AAA='}}      | 2 bytes are no whole number of u32
          'buffers':{'x':{'type':'u8','base64':'?'}}          | malformed JSON at line 1
          'buffers':{'x':{'type':'u8','count':2.5}}           | /buffers/x/count: expected an integer
          'read':['y']                                        | unknown buffer `y`; there are none
          'reed':[]                                           | unknown field `reed`
          'source':''                                         | Duplicate
          """)
  void namesWhatIsWrongWithAField(String field, String message) {
    assertThatThrownBy(() -> read("{'source':''," + field + "," + LAUNCH + "}"))
        .isInstanceOf(InvalidRequestException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          [0]   | [1]     |                                | a grid is from 1x1x1
          [1]   | [32,33] |                                | at most 1024 threads, found 32x33x1
          []    | [1]     |                                | /launches/0/grid: expected 1 to 3
          [1]   | [1]     | {'u32':1,'f32':1}              | /launches/0/args/0: an argument is a scalar
          [1]   | [1]     | {'offset':4}                   | an argument is a scalar
          [1]   | [1]     | {'buffer':'x','offset':5}      | offset 5 is outside buffer `x`
          [1]   | [1]     | {'base64':'AAAAAAAAAAA=','pointers':[{'at':1,'buffer':'x'}]} | does not fit an argument of 8
          """)
  void namesWhatIsWrongWithALaunch(String grid, String block, String argument, String message) {
    String json =
        "{'source':'','buffers':{'x':{'type':'u8','count':4}},'launches':[{'kernel':'k','grid':%s,'block':%s,'args':[%s]}]}"
            .formatted(grid, block, requireNonNullElse(argument, ""));

    assertThatThrownBy(() -> read(json))
        .isInstanceOf(InvalidRequestException.class)
        .hasMessageContaining(message);
  }

  @Test
  void takesAWholeNumberHoweverItIsSpelled() throws IOException {
    String json =
        "{'source':'','buffers':{'x':{'type':'u8','count':%s}},'launches':[{'kernel':'k','grid':[%s],'block':[1]}]}";

    assertThat(read(json.formatted("1e3", "2.0")))
        .usingRecursiveComparison()
        .isEqualTo(read(json.formatted("1000", "2")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          {'heapBytes':NaN}       | Non-standard token 'NaN'
          {'heapBytes':-Infinity} | Non-standard token '-Infinity'
          {'heapBytes':+1}        | to have plus signs
          {/* why */}             | comment?
          {'heapBytes':1]         | expected '}'
          {'heapBytes':1          | expected close marker for Object
          """)
  void namesNoSettingOfTheParser(String json, String ending) {
    assertThatThrownBy(() -> read(json))
        .isInstanceOf(MalformedJsonException.class)
        .hasMessageEndingWith(ending);
  }

  @Test
  void readsWhatItWrites() throws IOException {
    Request request =
        read(
            """
            {'source':'é','device':'intel','options':{'kernels':['a','b'],'lineTable':true},'heapBytes':8192,
             'buffers':{'x':{'type':'u8','count':4000000000},'y':{'type':'f32','values':[1]}},'read':['y'],
             'globals':{'g':{'type':'u8','base64':'AQ'}},
             'launches':[{'kernel':'a','grid':[2,3],'block':[4],'sharedBytes':5,'args':[{'s8':-1},{'buffer':'x','offset':2}]}]}
            """);

    assertThat(request.options()).isEqualTo(Map.of("kernels", "a,b", "lineTable", "true"));
    assertThat(RequestJson.read(new ByteArrayInputStream(RequestJson.write(request))))
        .usingRecursiveComparison()
        .isEqualTo(request);
  }

  @Test
  void readsACaseAsAnEditorSavesIt(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("k.ptx"), "module");
    String json =
        "\uFEFF{'ptx':'k.ptx',\r\n'buffers':{'x':{'type':'f32','count':2},'y':{'type':'u8','count':1}},\r\n"
            + "'expect':{'x':{'values':[1],'ulps':2}},"
            + LAUNCH
            + "}\r\n";

    Case read = CaseJson.read(Files.writeString(folder.resolve("k.json"), json.replace('\'', '"')));

    assertThat(read.request().source()).asString(UTF_8).isEqualTo("module");
    assertThat(read.request().workload().read()).containsExactly("x");
    assertThat(read.expectations().getFirst().tolerance()).isEqualTo(new Tolerance(2, 0, 0));
  }

  private static Request read(String json) throws IOException {
    return RequestJson.read(new ByteArrayInputStream(json.replace('\'', '"').getBytes(UTF_8)));
  }
}
