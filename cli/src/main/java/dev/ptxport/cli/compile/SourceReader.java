package dev.ptxport.cli.compile;

import static java.util.Objects.requireNonNull;

import dev.ptxport.cli.io.CommandFailure;
import dev.ptxport.cli.io.Exit;
import dev.ptxport.cli.io.Messages;
import dev.ptxport.containers.Container;
import dev.ptxport.containers.ContainerException;
import dev.ptxport.containers.TranslationUnit;
import dev.ptxport.translator.Translator;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds the modules in an input: itself if it is PTX, or else its translation units.
 *
 * @param onlyUnit the one translation unit to take from a container
 * @param newestArchitecture the newest PTX to take from a container, as in 86 for sm_86
 */
record SourceReader(
    InputStream standardInput,
    Messages messages,
    @Nullable Integer onlyUnit,
    @Nullable Integer newestArchitecture) {

  List<Source> sources(Input input) {
    try {
      if (input.isStandardInput() || !Files.isRegularFile(input.path())) {
        // A pipe can be read only once.
        byte[] whole = read(input);
        return Container.recognizes(whole)
            ? units(input, Container.read(whole))
            : plain(input, () -> whole);
      }
      return startsLikeContainer(input.path())
          ? units(input, Container.read(map(input.path())))
          : plain(input, () -> read(input));
    } catch (IOException e) {
      throw CommandFailure.cannot("read", e);
    } catch (ContainerException e) {
      throw rejection(e);
    }
  }

  private List<Source> plain(Input input, Supplier<byte[]> ptx) {
    if (onlyUnit != null && onlyUnit != 1) {
      throw CommandFailure.usage("this is plain PTX, so its only unit is 1");
    }
    return List.of(new Source(input, OptionalInt.empty(), ptx));
  }

  private List<Source> units(Input input, Container container) {
    List<TranslationUnit> units = container.units();
    if (onlyUnit != null) {
      if (onlyUnit < 1 || onlyUnit > units.size()) {
        throw CommandFailure.usage("--unit must be from 1 to " + units.size());
      }
      TranslationUnit unit = units.get(onlyUnit - 1);
      return List.of(new Source(input, OptionalInt.empty(), () -> unpack(unit)));
    }
    if (container.machineCodeUnits() > 0) {
      messages.warning(
          input.name(),
          ContainerException.Reason.NO_PTX.code(),
          "no output for %d of %d translation units, which hold only machine code; %s"
              .formatted(
                  container.machineCodeUnits(),
                  container.machineCodeUnits() + units.size(),
                  Container.HOW_TO_KEEP_PTX));
    }
    var sources = new ArrayList<Source>();
    for (TranslationUnit unit : units) {
      var number = units.size() > 1 ? OptionalInt.of(unit.number()) : OptionalInt.empty();
      sources.add(new Source(input, number, () -> unpack(unit)));
    }
    return List.copyOf(sources);
  }

  private byte[] unpack(TranslationUnit unit) {
    try {
      TranslationUnit chosen = newestArchitecture == null ? unit : unit.upTo(newestArchitecture);
      return chosen.ptx(Translator.MAX_SOURCE_BYTES);
    } catch (ContainerException e) {
      throw rejection(e);
    }
  }

  private byte[] read(Input input) {
    try (InputStream in =
        input.isStandardInput() ? standardInput : Files.newInputStream(input.path())) {
      byte[] bytes = in.readNBytes(Translator.MAX_SOURCE_BYTES);
      if (in.read() >= 0) {
        throw new CommandFailure(
            Exit.REJECTED,
            "too-large",
            "the input is larger than the limit of %d MiB"
                .formatted(Translator.MAX_SOURCE_BYTES >> 20));
      }
      return bytes;
    } catch (IOException e) {
      throw CommandFailure.cannot("read", e);
    }
  }

  private static boolean startsLikeContainer(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return Container.recognizes(in.readNBytes(Container.SIGNATURE_BYTES));
    }
  }

  /** A library may be gigabytes long, of which little is PTX. */
  private static MemorySegment map(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file)) {
      return channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), Arena.ofAuto());
    }
  }

  private static CommandFailure rejection(ContainerException cause) {
    return new CommandFailure(
        Exit.REJECTED, cause.reason().code(), requireNonNull(cause.getMessage()));
  }
}
