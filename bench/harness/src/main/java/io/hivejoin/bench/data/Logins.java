package io.hivejoin.bench.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.format.DateTimeFormatter.BASIC_ISO_DATE;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.stream.IntStream;

/** Writes the log (user id, sex id, date), the users (id, name, province) and the sexes. */
record Logins(int users, Ids ids, Parts parts) implements Generator {
  private static final double UNKNOWN_USER_SHARE = 0.01;
  private static final double UNDISCLOSED_SEX_SHARE = 0.02;
  private static final List<String> SEXES = List.of("保密", "男", "女");
  private static final List<String> PROVINCES =
      List.of("北京", "上海", "广东", "四川", "湖北", "浙江", "山东", "黑龙江");
  private static final List<String> DATES = Draw.DAYS.stream().map(BASIC_ISO_DATE::format).toList();

  /** What a user id looks like. */
  enum Ids {
    NUMBERS,
    UUIDS;

    String of(int user) {
      String number = Integer.toString(user + 1);
      return this == NUMBERS ? number : UUID.nameUUIDFromBytes(number.getBytes(UTF_8)).toString();
    }
  }

  @Override
  public void write(Path folder, long rows, SplittableRandom random) throws IOException {
    int strangers = Math.max(1, users / 100);
    List<String> userIds = IntStream.range(0, users + strangers).mapToObj(ids::of).toList();
    int[] usersByActivity = Draw.permutation(users, random);

    Parts.ONE_TEXT_FILE.write(
        folder.resolve("sex"), SEXES.size(), sex -> sex + "\t" + SEXES.get((int) sex));
    Parts.ONE_TEXT_FILE.write(
        folder.resolve("user"), users, user -> userLine(userIds.get((int) user), random));
    parts.write(
        folder.resolve("login"),
        rows,
        row -> {
          int user =
              random.nextDouble() < UNKNOWN_USER_SHARE
                  ? users + random.nextInt(strangers)
                  : usersByActivity[skewedRank(random)];
          int sex = random.nextDouble() < UNDISCLOSED_SEX_SHARE ? 0 : 1 + user % 2;
          return userIds.get(user) + "\t" + sex + "\t" + Draw.oneOf(DATES, random);
        });
  }

  /** Names are drawn, so there are namesakes, and grouping by name gives wrong rows. */
  private String userLine(String id, SplittableRandom random) {
    return id + "\t" + Draw.person(random.nextInt(users)) + "\t" + Draw.oneOf(PROVINCES, random);
  }

  /** Cubing gives the busiest 1% of the users about a fifth of the logins. */
  private int skewedRank(SplittableRandom random) {
    double uniform = random.nextDouble();
    return (int) (users * uniform * uniform * uniform);
  }
}
