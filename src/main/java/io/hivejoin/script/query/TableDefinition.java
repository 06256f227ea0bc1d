package io.hivejoin.script.query;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.hive.ql.parse.HiveParser;

/** What a {@code CREATE TABLE} says. */
public final class TableDefinition {
  private final Node create;

  TableDefinition(Node create) {
    this.create = create;
  }

  public TableName name() {
    return TableName.of(create.child(0));
  }

  public boolean isTemporary() {
    return create.find(HiveParser.KW_TEMPORARY).isPresent();
  }

  public boolean isPartitioned() {
    return create.find(HiveParser.TOK_TABLEPARTCOLS, HiveParser.TOK_TABLEPARTCOLNAMES).isPresent();
  }

  /** Returns whether the statement does nothing if the table is there. */
  public boolean yieldsToExisting() {
    return create.find(HiveParser.TOK_IFNOTEXISTS).isPresent();
  }

  /** Returns the listed columns with their types as written, in lower case. */
  public Map<String, String> columns() {
    return columnsIn(HiveParser.TOK_TABCOLLIST);
  }

  public Map<String, String> partitionColumns() {
    return columnsIn(HiveParser.TOK_TABLEPARTCOLS);
  }

  private Map<String, String> columnsIn(int clause) {
    Map<String, String> columns = new LinkedHashMap<>();
    create
        .children(clause)
        .flatMap(list -> list.children(HiveParser.TOK_TABCOL))
        .forEach(column -> columns.put(column.child(0).name(), typeOf(column.child(1))));
    return columns;
  }

  /** Spells a primitive type as Hive does, whichever of its names was written. */
  private static String typeOf(Node type) {
    String name = StringUtils.removeStart(type.name(), "tok_");
    if (type.is(
        HiveParser.TOK_LIST, HiveParser.TOK_MAP, HiveParser.TOK_STRUCT, HiveParser.TOK_UNIONTYPE)) {
      return type.text().toLowerCase(Locale.ROOT);
    }
    if (type.is(HiveParser.TOK_TIMESTAMPLOCALTZ)) {
      return "timestamp with local time zone";
    }
    List<String> sizes = new ArrayList<>(type.children().stream().map(Node::name).toList());
    if (type.is(HiveParser.TOK_DECIMAL)) {
      sizes.addAll(List.of("10", "0").subList(sizes.size(), 2));
    }
    return sizes.isEmpty() ? name : name + "(" + String.join(",", sizes) + ")";
  }

  public Map<String, String> properties() {
    Map<String, String> properties = new LinkedHashMap<>();
    create
        .children(HiveParser.TOK_TABLEPROPERTIES)
        .flatMap(list -> list.all(HiveParser.TOK_TABLEPROPERTY))
        .forEach(property -> properties.put(property.child(0).value(), property.child(1).value()));
    return properties;
  }

  /** Returns the class of the input format, or the empty text if none is named. */
  public String inputFormat() {
    return format(0);
  }

  public String serDe() {
    return create
        .children(HiveParser.TOK_TABLESERIALIZER)
        .map(format -> format.child(0).child(0).value())
        .findFirst()
        .orElse("");
  }

  public String outputFormat() {
    return format(1);
  }

  private String format(int index) {
    return create
        .find(HiveParser.TOK_TABLEFILEFORMAT)
        .map(format -> format.child(index).value())
        .orElse("");
  }

  /** Returns the literal of the table's {@code LOCATION}. */
  public Optional<Node> location() {
    return create.find(HiveParser.TOK_TABLELOCATION).map(location -> location.child(0));
  }

  /** Returns the query of a {@code CREATE … AS}. */
  public Optional<Node> query() {
    return create.find(HiveParser.TOK_QUERY);
  }

  /**
   * Returns the statement with more properties and, given a location, for an external table there.
   * Takes literals, and a table whose format is named by its classes.
   */
  public String with(Optional<String> newLocation, List<String> moreProperties) {
    Edits edits = create.edits();
    int afterFormat = create.find(HiveParser.TOK_TABLEFILEFORMAT).orElseThrow().span().end();
    newLocation.ifPresent(
        place ->
            location()
                .ifPresentOrElse(
                    literal -> edits.replace(literal.span(), place),
                    () -> edits.insert(afterFormat, " LOCATION " + place)));
    if (newLocation.isPresent() && create.find(HiveParser.KW_EXTERNAL).isEmpty()) {
      edits.insert(
          create
              .find(HiveParser.KW_TEMPORARY)
              .map(word -> word.span().end())
              .orElse("CREATE".length()),
          " EXTERNAL");
    }
    String more = String.join(", ", moreProperties);
    if (!more.isEmpty()) {
      // The later of two equal properties wins.
      create
          .find(HiveParser.TOK_TABLEPROPERTIES)
          .ifPresentOrElse(
              list -> edits.insert(list.child(0).span().end(), ", " + more),
              () ->
                  edits.insert(
                      location().map(literal -> literal.span().end()).orElse(afterFormat),
                      "\nTBLPROPERTIES (" + more + ")"));
    }
    return edits.toString();
  }
}
