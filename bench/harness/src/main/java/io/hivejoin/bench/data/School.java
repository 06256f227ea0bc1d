package io.hivejoin.bench.data;

import java.io.IOException;
import java.nio.file.Path;
import java.util.SplittableRandom;

/**
 * Writes {@code student} (id, name, class, course), {@code score} (course, its name, score,
 * student) and {@code class} (id, name). Every eighth student has a score, and a hundredth have no
 * class.
 */
record School(int classes, int courses) implements Generator {
  private static final int STUDENTS_FOR_EACH_SCORE = 8;

  @Override
  public void write(Path folder, long rows, SplittableRandom random) throws IOException {
    Parts.ONE_TEXT_FILE.write(folder.resolve("class"), classes, id -> id + "\tClass" + id);
    int[] students = Draw.permutation(Math.toIntExact(rows), random);
    Parts.ONE_TEXT_FILE.write(
        folder.resolve("student"),
        rows,
        row -> {
          int id = students[(int) row];
          int clazz = random.nextInt(classes + classes / 100);
          return id + "\t" + Draw.person(id) + "\t" + clazz + "\t" + id % courses;
        });
    Parts.ONE_TEXT_FILE.write(
        folder.resolve("score"),
        rows / STUDENTS_FOR_EACH_SCORE,
        row -> {
          long id = row * STUDENTS_FOR_EACH_SCORE;
          long course = id % courses;
          return course + "\tCourse" + course + "\t" + random.nextInt(101) + "\t" + id;
        });
  }
}
