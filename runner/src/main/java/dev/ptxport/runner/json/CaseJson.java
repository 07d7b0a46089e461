package dev.ptxport.runner.json;

import dev.ptxport.runner.model.Buffer;
import dev.ptxport.runner.model.Case;
import dev.ptxport.runner.model.Expectation;
import dev.ptxport.runner.model.InvalidRequestException;
import dev.ptxport.runner.model.Names;
import dev.ptxport.runner.model.Request;
import dev.ptxport.runner.model.Tolerance;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A case file: a request whose PTX sits in a file beside it, with the right answer. */
public final class CaseJson {
  private final RequestFields fields = new RequestFields();
  private @Nullable String ptx;
  private @Nullable String tier;
  private Map<String, ExpectationFields> expected = Map.of();
  private @Nullable String expectedStdout;
  private @Nullable String expectedTrap;

  private CaseJson() {}

  /**
   * Reads a case and its PTX.
   *
   * @throws InvalidRequestException with a message for the user
   */
  public static Case read(Path file) throws IOException {
    var json = new CaseJson();
    try (InputStream in = Files.newInputStream(file)) {
      return json.toCase(file.resolveSibling(JsonCursor.read(in, json::readPtxName)));
    }
  }

  private String readPtxName(JsonCursor json) {
    json.fields(name -> {
      switch (name) {
        case "ptx" -> ptx = json.string();
        case "tier" -> tier = json.string();
        case "oracle" -> json.skip();
        case "expect" -> expected = json.map(ExpectationFields::new);
        case "expectStdout" -> expectedStdout = json.string();
        case "expectTrap" -> expectedTrap = json.string();
        default ->
            fields.accept(
                name, json, "ptx", "tier", "oracle", "expect", "expectStdout", "expectTrap");
      }
    });
    return JsonCursor.required(ptx, "ptx");
  }

  private Case toCase(Path module) throws IOException {
    var expectations = new ArrayList<Expectation>();
    expected.forEach((name, expectation) ->
        expectations.add(
            expectation.toExpectation(name, Names.find(fields.buffers(), "buffer", name))));
    Request request = fields.toRequest(Files.readAllBytes(module), expected.keySet());
    return new Case(module, request, tier, expectations, expectedStdout, expectedTrap);
  }

  private static final class ExpectationFields {
    private final BufferFields contents = new BufferFields();
    private long ulps;
    private double absolute;
    private double relative;

    ExpectationFields(JsonCursor json) {
      json.fields(name -> {
        switch (name) {
          case "ulps" -> ulps = json.natural(Long.MAX_VALUE);
          case "abs" -> absolute = json.number().doubleValue();
          case "rel" -> relative = json.number().doubleValue();
          default -> {
            if (!contents.accept(name, json)) {
              throw JsonCursor.unknownField(name, "values", "base64", "ulps", "abs", "rel");
            }
          }
        }
      });
    }

    Expectation toExpectation(String name, Buffer buffer) {
      try {
        return new Expectation(
            name, 0, contents.toBuffer(buffer.type()), new Tolerance(ulps, absolute, relative));
      } catch (InvalidRequestException e) {
        throw new InvalidRequestException("/expect/" + name + ": " + e.getMessage());
      }
    }
  }
}
