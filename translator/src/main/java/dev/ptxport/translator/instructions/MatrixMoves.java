package dev.ptxport.translator.instructions;

import static dev.ptxport.translator.syntax.PtxType.B1;
import static dev.ptxport.translator.syntax.PtxType.BF16;
import static dev.ptxport.translator.syntax.PtxType.F16;
import static dev.ptxport.translator.syntax.PtxType.F32;
import static dev.ptxport.translator.syntax.PtxType.F64;
import static dev.ptxport.translator.syntax.PtxType.S32;
import static dev.ptxport.translator.syntax.PtxType.S4;
import static dev.ptxport.translator.syntax.PtxType.S8;
import static dev.ptxport.translator.syntax.PtxType.TF32;
import static dev.ptxport.translator.syntax.PtxType.U4;
import static dev.ptxport.translator.syntax.PtxType.U8;

import dev.ptxport.translator.instructions.FragmentLayout.Index;
import dev.ptxport.translator.ir.Address;
import dev.ptxport.translator.ir.Builder;
import dev.ptxport.translator.ir.Environment;
import dev.ptxport.translator.ir.Type;
import dev.ptxport.translator.ir.Value;
import dev.ptxport.translator.lower.Forms;
import dev.ptxport.translator.lower.Locations;
import dev.ptxport.translator.lower.Routine;
import dev.ptxport.translator.lower.Site;
import dev.ptxport.translator.syntax.PtxType;
import dev.ptxport.translator.syntax.StateSpace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The instructions that load, store and transpose fragments. A warp accesses memory in one step, so
 * its lanes meet both before and after.
 */
final class MatrixMoves {
  private static final String TILES = ".sync.aligned.m8n8{.trans}{.shared|.shared::cta}.b16";
  private static final String WMMA = ".sync{.aligned}{.global|.shared|.shared::cta}";
  private static final String EITHER_ORDER = "(.row|.col)";
  private static final Value WHOLE_WARP = Value.i32(-1);

  /** A matrix in memory, whose rows may lie anywhere. */
  private record Stored(
      PtxType type, FragmentLayout layout, UnaryOperator<Value> rowStart, Value base) {}

  static void define(Forms forms) {
    for (int count = 1; count <= 4; count *= 2) {
      String pattern = TILES + ".x" + count;
      forms
          .effect("ldmatrix" + pattern, "=b32*" + count + ", []", MatrixMoves::loadTiles)
          .since(75);
      forms.effect("stmatrix" + pattern, "[], b32*" + count, MatrixMoves::storeTiles).since(90);
    }
    forms.refuse(
        "only matrices of 8 by 8 are translated; build for sm_90 or earlier",
        "ldmatrix.m16n16",
        "ldmatrix.m8n16",
        "stmatrix.m16n8");
    forms
        .effect("movmatrix.sync.aligned.m8n8.trans.b16", "=b32, b32", MatrixMoves::transpose)
        .since(75);

    for (MatrixShape shape : MatrixShape.WMMA) {
      multiplicands(forms, shape, 70, F16);
      multiplicands(forms, shape, 72, S8, U8);
      multiplicands(forms, shape, 80, BF16);
      accumulators(forms, shape, 70, F16);
      accumulators(forms, shape, 70, F32);
      accumulators(forms, shape, 72, S32);
    }
    multiplicands(forms, new MatrixShape(8, 8, 32), 75, S4, U4);
    accumulators(forms, new MatrixShape(8, 8, 32), 75, S32);
    multiplicands(forms, new MatrixShape(8, 8, 128), 75, B1);
    accumulators(forms, new MatrixShape(8, 8, 128), 75, S32);
    multiplicands(forms, new MatrixShape(16, 16, 8), 80, TF32);
    accumulators(forms, new MatrixShape(16, 16, 8), 80, F32);
    multiplicands(forms, new MatrixShape(8, 8, 4), 80, F64);
    accumulators(forms, new MatrixShape(8, 8, 4), 80, F64);
  }

  private static void multiplicands(Forms forms, MatrixShape shape, int since, PtxType... types) {
    for (PtxType type : types) {
      int packed = MatrixShape.perRegister(type);
      boolean subByte = type.bits() < Byte.SIZE;
      forms
          .effect(
              "wmma.load.a" + WMMA + (subByte ? ".row" : EITHER_ORDER) + shape + type,
              "=" + MatrixShape.wmmaMultiplicand(type, shape.m() * shape.k()) + ", [], u32?",
              site -> load(site, strided(site, 1, shape.a(packed), shape.m(), shape.k())))
          .since(since);
      forms
          .effect(
              "wmma.load.b" + WMMA + (subByte ? ".col" : EITHER_ORDER) + shape + type,
              "=" + MatrixShape.wmmaMultiplicand(type, shape.k() * shape.n()) + ", [], u32?",
              site ->
                  load(site, strided(site, 1, shape.b(packed).transposed(), shape.k(), shape.n())))
          .since(since);
    }
  }

  private static void accumulators(Forms forms, MatrixShape shape, int since, PtxType type) {
    String pattern = WMMA + EITHER_ORDER + shape + type;
    String fragment = MatrixShape.fragment(type, shape.m() * shape.n());
    forms
        .effect(
            "wmma.load.c" + pattern,
            "=" + fragment + ", [], u32?",
            site -> load(site, strided(site, 1, shape.accumulator(), shape.m(), shape.n())))
        .since(since);
    forms
        .effect(
            "wmma.store.d" + pattern,
            "[], " + fragment + ", u32?",
            site ->
                store(
                    site.ir,
                    strided(site, 0, shape.accumulator(), shape.m(), shape.n()),
                    site.inAllBits(1)))
        .since(since);
  }

  /** Like {@link #storeTiles}, calls a routine, since tensor-core code is full of these. */
  private static void loadTiles(Site site) {
    int count = registers(site, 0);
    var routine =
        new Routine(
            site.mnemonic().toString(),
            List.of(Type.I32),
            Collections.nCopies(count, Type.I32),
            (code, in) ->
                load(code.ir, tiles(code.ir, in.getFirst(), count, site.has("trans")), count));
    site.outAll(0, site.call(routine, List.of(sharedOffset(site, 1))));
  }

  private static void storeTiles(Site site) {
    int count = registers(site, 1);
    var routine =
        new Routine(
            site.mnemonic().toString(),
            Collections.nCopies(count + 1, Type.I32),
            List.of(),
            (code, in) -> {
              store(
                  code.ir,
                  tiles(code.ir, in.getLast(), count, site.has("trans")),
                  in.subList(0, count));
              return List.of();
            });
    List<Value> arguments = new ArrayList<>(site.inAll(1));
    arguments.add(sharedOffset(site, 0));
    site.call(routine, arguments);
  }

  private static Value sharedOffset(Site site, int operand) {
    Address given = site.address(operand);
    return site.ir.lowHalf(
        given.base().is(Environment.SHARED_BASE)
            ? given.offset()
            : Locations.fromGeneric(site.ir, StateSpace.SHARED, given.offset()));
  }

  /** The matrices of {@code ldmatrix} and {@code stmatrix}: each lane names one row. */
  private static Stored tiles(Builder ir, Value ownRow, int count, boolean transposed) {
    Value rows = ir.gather(WHOLE_WARP, List.of(ownRow));
    FragmentLayout all = transposed ? FragmentLayout.TRANSPOSED_TILES : FragmentLayout.TILES;
    return new Stored(
        PtxType.B16,
        all.cropped(8 * count, 8),
        row -> ir.wide(ir.fetch(rows, 0, row)),
        Environment.SHARED_BASE.value());
  }

  /** A matrix of {@code wmma}. One that is stored by columns is its transpose, stored by rows. */
  private static Stored strided(
      Site site, int operand, FragmentLayout layout, int rows, int columns) {
    MatrixShape.requireAligned(site);
    Builder ir = site.ir;
    boolean byRows = site.has("row");
    Address start = site.address(operand);
    Value stride = site.operandCount() > 2 ? site.in(2) : Value.i32(byRows ? columns : rows);
    Value pitch = bytes(ir, ir.wide(stride), site.type());
    ir.gather(WHOLE_WARP, List.of());
    return new Stored(
        site.type(),
        byRows ? layout : layout.transposed(),
        row -> ir.add(start.offset(), ir.mul(ir.wide(row), pitch)),
        start.base());
  }

  private static void load(Site site, Stored matrix) {
    site.outAll(0, load(site.ir, matrix, registers(site, 0)));
  }

  private static List<Value> load(Builder ir, Stored matrix, int count) {
    int each = accessesPerRegister(matrix);
    Type access = Type.integer(Math.max(Integer.SIZE, matrix.type().bits()) / each);
    List<Value> parts = addresses(ir, matrix).stream().map(at -> ir.load(access, at)).toList();
    List<Value> registers = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      int first = i * each % parts.size();
      registers.add(ir.pack(parts.subList(first, first + each)));
    }
    ir.gather(WHOLE_WARP, List.of());
    return registers;
  }

  private static void store(Builder ir, Stored matrix, List<Value> registers) {
    int each = accessesPerRegister(matrix);
    Iterator<Address> addresses = addresses(ir, matrix).iterator();
    for (Value register : registers) {
      ir.unpack(register, each).forEach(part -> ir.store(addresses.next(), part));
    }
    ir.gather(WHOLE_WARP, List.of());
  }

  private static int accessesPerRegister(Stored matrix) {
    return matrix.layout().runsAlongRows() ? 1 : MatrixShape.perRegister(matrix.type());
  }

  /** The address of each of this lane's accesses. */
  private static List<Address> addresses(Builder ir, Stored matrix) {
    int step = MatrixShape.perRegister(matrix.type()) / accessesPerRegister(matrix);
    List<Index> positions = matrix.layout().ownPositions(ir);
    List<Address> addresses = new ArrayList<>();
    for (int i = 0; i < positions.size(); i += step) {
      Value row = matrix.rowStart().apply(positions.get(i).field(ir, FragmentLayout.ROW));
      Value column = positions.get(i).field(ir, FragmentLayout.COLUMN);
      addresses.add(ir.offset(new Address(matrix.base(), row), bytes(ir, column, matrix.type())));
    }
    return addresses;
  }

  private static void transpose(Site site) {
    Builder ir = site.ir;
    FragmentLayout source = FragmentLayout.TILES.cropped(8, 8);
    Value gather = ir.gather(WHOLE_WARP, List.of(site.in(1)));
    List<Value> halves = new ArrayList<>();
    for (Index position : source.transposed().ownPositions(ir)) {
      halves.add(
          source.read(
              ir, position, (half, lane) -> ir.unpack(ir.fetch(gather, 0, lane), 2).get(half)));
    }
    site.out(0, ir.pack(halves));
  }

  private static Value bytes(Builder ir, Value elements, PtxType type) {
    return type.bits() < Byte.SIZE
        ? ir.lshr(elements, Integer.numberOfTrailingZeros(Byte.SIZE / type.bits()))
        : ir.mul(elements, type.bytes());
  }

  private static int registers(Site site, int operand) {
    return site.mnemonic().rules().get(operand).lanes();
  }

  private MatrixMoves() {}
}
