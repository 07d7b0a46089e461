package dev.ptxport.benchmarks.harness;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The figures of one measurement that was repeated. */
public final class Samples {
  private final List<Double> values = new ArrayList<>();

  public void add(double value) {
    values.add(value);
  }

  public double min() {
    return Collections.min(values);
  }

  public double max() {
    return Collections.max(values);
  }

  public double median() {
    return percentile(50);
  }

  /** By nearest rank. */
  public double percentile(int percent) {
    Collections.sort(values);
    return values.get(Math.ceilDiv(values.size() * percent, 100) - 1);
  }

  public double geometricMean() {
    return Math.exp(values.stream().mapToDouble(Math::log).average().orElseThrow());
  }
}
