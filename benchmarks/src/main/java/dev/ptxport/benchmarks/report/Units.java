package dev.ptxport.benchmarks.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.text.NumberFormat;
import java.util.Locale;

/** Spells figures, with three significant digits at most. */
public final class Units {
  private Units() {}

  public static String time(double seconds) {
    return seconds < 1 ? number(seconds * 1e3) + " ms" : number(seconds) + " s";
  }

  /** In powers of 1000. */
  public static String size(double bytes) {
    return bytes < 999_500 ? number(bytes / 1e3) + " KB" : number(bytes / 1e6) + " MB";
  }

  public static String ratio(double ratio) {
    return number(ratio) + "x";
  }

  public static String number(double value) {
    NumberFormat format = NumberFormat.getInstance(Locale.US);
    format.setMaximumFractionDigits(3);
    return format.format(BigDecimal.valueOf(value).round(new MathContext(3)));
  }
}
