package dev.ptxport.translator.ir;

import dev.ptxport.translator.api.ControlBlock;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The operations of a {@link Builder} that access memory, call or synchronise. */
public abstract sealed class Effects extends Arithmetic permits Builder {

  public abstract Function function();

  /** Appends an instruction that is as simple as it can be, unless it has a twin. */
  public abstract Value keep(Value instruction);

  // Memory

  public Value load(Type type, Address address) {
    return access(Op.LOAD, type, null, address);
  }

  public void store(Address address, Value value) {
    access(Op.STORE, Type.VOID, null, address, value);
  }

  /** An atomic read-modify-write, which gives the old value. */
  public Value atomic(Op op, Ordering ordering, Address address, Value... operands) {
    return access(op, operands[0].type(), ordering, address, operands);
  }

  public Value access(
      Op op, Type type, @Nullable Ordering ordering, Address address, Value... data) {
    var operands = new Value[2 + data.length];
    operands[0] = address.base();
    operands[1] = address.offset();
    System.arraycopy(data, 0, operands, 2, data.length);
    return emit(new Value(op, type, 0, ordering, operands));
  }

  public void fence(Ordering ordering) {
    keep(new Value(Op.FENCE, Type.VOID, 0, ordering));
  }

  /** Tells the host of {@code trap}, unless another came first. */
  public void report(ControlBlock.Trap trap) {
    atomic(
        Op.ATOMIC_CAS,
        Ordering.RELAXED,
        control(ControlBlock.STATUS),
        Value.i32(0),
        Value.i32(trap.code()));
  }

  /** A field of the {@link ControlBlock}. */
  public Address control(int field) {
    return Address.global(add(Environment.CONTROL.value(), field));
  }

  // Calls

  public List<Value> call(Function callee, List<Value> arguments) {
    return results(
        new Value(Op.CALL, Type.VOID, 0, callee, arguments.toArray(Value.NO_OPERANDS)),
        callee.results());
  }

  public List<Value> callIndirect(Value target, Signature signature, List<Value> arguments) {
    Value[] operands = Stream.concat(Stream.of(target), arguments.stream()).toArray(Value[]::new);
    return results(
        new Value(Op.CALL_INDIRECT, Type.VOID, 0, signature, operands), signature.results());
  }

  private List<Value> results(Value call, List<Type> types) {
    keep(call);
    List<Value> results = new ArrayList<>(types.size());
    for (Type type : types) {
      results.add(keep(new Value(Op.RESULT, type, results.size(), null, call)));
    }
    return results;
  }

  // Synchronisation

  public void barrier(int number) {
    keep(new Value(Op.BARRIER, Type.VOID, number, null));
  }

  /**
   * Arrives at barrier {@code number}, which opens once {@code threads} threads have arrived, or
   * all that have not exited if that is 0. After a wait, the result's low half counts the threads
   * whose {@code vote} was true, and its high half those whose vote was false.
   */
  public Value namedBarrier(Builder.Arrival arrival, Value number, Value threads, Value vote) {
    return keep(new Value(Op.NAMED_BARRIER, Type.I32, 0, arrival, number, threads, vote));
  }

  /**
   * Waits until the warp's lanes in {@code mask} that have not exited all reach a gather with that
   * mask, and offers them {@code values}, each of 32 bits. In a routine, or with no values, it also
   * orders their memory accesses. The result is the set of lanes that took part. Use it in {@link
   * #fetch} and {@link #ballot} within the same function, before any other synchronisation, and
   * only under conditions that all lanes share.
   */
  public Value gather(Value mask, List<Value> values) {
    Value[] operands =
        Stream.concat(Stream.of(mask), values.stream().map(this::bits)).toArray(Value[]::new);
    boolean ordersMemory = values.isEmpty() || function().is(Function.Trait.ROUTINE);
    return keep(new Value(Op.GATHER, Type.I32, ordersMemory ? 1 : 0, null, operands));
  }

  /**
   * The value at {@code index} that {@code lane}, from 0 to 31, offered; any if it took no part.
   */
  public Value fetch(Value gather, int index, Value lane) {
    return keep(new Value(Op.FETCH, Type.I32, index, null, gather, lane));
  }

  /** The lanes of a gather whose first value is odd. */
  public Value ballot(Value gather) {
    return keep(new Value(Op.BALLOT, Type.I32, 0, null, gather));
  }

  /**
   * Lets the lanes that run in step with this one catch up, and gives the set of those now here.
   */
  public Value converge() {
    return keep(new Value(Op.CONVERGE, Type.I32, 0, null));
  }

  public Value lane() {
    return Environment.LANE.value();
  }
}
