package io.hivejoin.bench.contender;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A process to start, and where it leaves its rows.
 *
 * @param environment added to the harness's own
 * @param result a tab-separated file, or a folder of them
 */
public record Launch(
    List<String> command, Map<String, String> environment, Path result, boolean hasHeader) {}
