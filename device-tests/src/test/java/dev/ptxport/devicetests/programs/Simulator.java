package dev.ptxport.devicetests.programs;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Runs one block of a random program as the ISA describes it. */
final class Simulator {
  static final class Lane {
    final int thread;
    final int[] shared;
    final int[] v = new int[RandomProgram.REGISTERS];
    final int[] local = new int[4];
    final Map<Integer, Integer> counters = new HashMap<>();
    int ofBlock;
    int ofWarp;
    int output;
    int at;
    boolean exited;

    Lane(int block, int thread, int[] shared) {
      this.thread = thread;
      this.shared = shared;
      Arrays.setAll(v, i -> thread * (2 * i + 3) + block);
      ofBlock = block + RandomProgram.ARGUMENT;
      ofWarp = thread / 32 + ofBlock;
    }
  }

  private final List<Step> steps;
  private final List<Lane> lanes;

  private Simulator(List<Step> steps, int block, int threads) {
    this.steps = steps;
    var shared = new int[threads];
    lanes =
        IntStream.range(0, threads).mapToObj(thread -> new Lane(block, thread, shared)).toList();
  }

  /** What each thread leaves in the output. */
  static IntStream run(List<Step> steps, int block, int threads) {
    var simulator = new Simulator(steps, block, threads);
    while (simulator.lanes.stream().anyMatch(lane -> !lane.exited)) {
      simulator.lanes.forEach(simulator::advance);
      if (!simulator.shuffle()) {
        simulator.passBarrier();
      }
    }
    return simulator.lanes.stream().mapToInt(lane -> lane.output);
  }

  private void advance(Lane lane) {
    while (!lane.exited) {
      switch (steps.get(lane.at)) {
        case Step.Compute compute -> compute.effect().accept(lane);
        case Step.Jump jump ->
            lane.at =
                jump.condition().holds().test(lane)
                    ? steps.indexOf(new Step.Label(jump.label()))
                    : lane.at;
        case Step.Return _ -> lane.exited = true;
        case Step.Label _ -> {}
        case Step.Barrier _, Step.Census _, Step.Shuffle _ -> {
          return;
        }
      }
      lane.at++;
    }
  }

  private boolean shuffle() {
    Map<Integer, Integer> offers = new HashMap<>();
    List<Lane> waiting =
        lanes.stream()
            .filter(lane -> !lane.exited && steps.get(lane.at) instanceof Step.Shuffle)
            .toList();
    waiting.forEach(
        lane -> offers.put(lane.thread, lane.v[((Step.Shuffle) steps.get(lane.at)).register()]));
    for (Lane lane : waiting) {
      var shuffle = (Step.Shuffle) steps.get(lane.at++);
      lane.v[shuffle.register()] += offers.getOrDefault(lane.thread ^ shuffle.distance(), 0);
    }
    return !waiting.isEmpty();
  }

  private void passBarrier() {
    List<Lane> waiting = lanes.stream().filter(lane -> !lane.exited).toList();
    int odd =
        waiting.stream()
            .mapToInt(lane ->
                steps.get(lane.at) instanceof Step.Census(int register) ? lane.v[register] & 1 : 0)
            .sum();
    for (Lane lane : waiting) {
      if (steps.get(lane.at++) instanceof Step.Census(int register)) {
        lane.v[register] += odd;
      }
    }
  }
}
