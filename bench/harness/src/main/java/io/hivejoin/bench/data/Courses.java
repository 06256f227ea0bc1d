package io.hivejoin.bench.data;

import java.io.IOException;
import java.nio.file.Path;
import java.util.SplittableRandom;

/** Writes {@code student} (name, course id) and {@code teacher} (course id, name). */
record Courses(int courses) implements Generator {
  @Override
  public void write(Path folder, long rows, SplittableRandom random) throws IOException {
    Parts.ONE_TEXT_FILE.write(
        folder.resolve("teacher"), courses, course -> (course + 1) + "\tDr" + Draw.person(course));
    Parts.ONE_TEXT_FILE.write(
        folder.resolve("student"),
        rows,
        student -> Draw.person(student) + "\t" + (random.nextInt(courses) + 1));
  }
}
