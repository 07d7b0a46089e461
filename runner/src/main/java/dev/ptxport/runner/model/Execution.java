package dev.ptxport.runner.model;

/** An accepted request: where it runs, and what has come of it so far. */
public record Execution(String id, Device device, Result result) {}
