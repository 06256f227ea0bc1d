package io.hivejoin.report;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hivejoin.verify.Account;

/** The account for batch programs. docs/account.md describes its fields. */
public final class JsonReport {
  /** Goes up when a field changes its meaning or goes away. */
  private static final int VERSION = 1;

  private JsonReport() {}

  public static String of(Account account) {
    ObjectMapper mapper = new ObjectMapper();
    ObjectNode report =
        mapper.createObjectNode().put("version", VERSION).put("passed", account.passed());
    ObjectNode fields = mapper.valueToTree(account);
    report.setAll(fields);
    return report.toPrettyString() + "\n";
  }
}
