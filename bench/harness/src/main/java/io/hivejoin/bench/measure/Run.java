package io.hivejoin.bench.measure;

/** What one successful process cost, and what it wrote. */
public record Run(double seconds, double peakMegabytes, RowDigest digest) {}
