package dev.ptxport.cli.io;

import java.io.PrintStream;

/** One line at the foot of a terminal, which other output pushes down. Thread-safe. */
public final class ProgressBar implements AutoCloseable {
  private static final int WIDTH = 30;
  private static final String ERASE_LINE = "\r\u001b[K";

  private final PrintStream terminal;
  private int total;
  private int done;

  ProgressBar(PrintStream terminal) {
    this.terminal = terminal;
  }

  synchronized void show(int steps) {
    total = steps;
    draw();
  }

  public synchronized void advance() {
    done++;
    draw();
  }

  synchronized void printAbove(String text) {
    terminal.print(total > 0 ? ERASE_LINE + text : text);
    draw();
  }

  @Override
  public synchronized void close() {
    if (total > 0) {
      terminal.print(ERASE_LINE);
      total = 0;
    }
    terminal.flush();
  }

  private void draw() {
    if (total > 0) {
      int filled = WIDTH * done / total;
      terminal.print(
          ERASE_LINE + "█".repeat(filled) + "░".repeat(WIDTH - filled) + " " + done + "/" + total);
    }
    terminal.flush();
  }
}
