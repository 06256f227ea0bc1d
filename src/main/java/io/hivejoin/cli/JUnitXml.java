package io.hivejoin.cli;

import static java.util.stream.Collectors.joining;

import io.hivejoin.text.Excerpt;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.apache.commons.io.file.PathUtils;

/** The results of tests, in the form that CI servers read. */
final class JUnitXml {
  /** The failure of a test that passed is empty. */
  record Case(String name, double seconds, String failure) {
    boolean passed() {
      return failure.isEmpty();
    }
  }

  private JUnitXml() {}

  static void write(List<Case> cases, String output, Path file) throws IOException {
    PathUtils.createParentDirectories(file);
    try (Writer out = Files.newBufferedWriter(file)) {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
      xml.writeStartDocument("UTF-8", "1.0");
      xml.writeStartElement("testsuite");
      xml.writeAttribute("name", "hivejoin");
      xml.writeAttribute("tests", String.valueOf(cases.size()));
      xml.writeAttribute(
          "failures", String.valueOf(cases.stream().filter(one -> !one.passed()).count()));
      xml.writeAttribute("time", seconds(cases.stream().mapToDouble(Case::seconds).sum()));
      for (Case one : cases) {
        write(one, xml);
      }
      xml.writeStartElement("system-err");
      xml.writeCharacters(legal(output));
      xml.writeEndDocument();
      xml.close();
    } catch (XMLStreamException e) {
      throw new IOException(e);
    }
  }

  private static void write(Case one, XMLStreamWriter xml) throws XMLStreamException {
    xml.writeCharacters("\n");
    xml.writeStartElement("testcase");
    xml.writeAttribute("classname", "hivejoin");
    xml.writeAttribute("name", legal(one.name()));
    xml.writeAttribute("time", seconds(one.seconds()));
    if (!one.passed()) {
      xml.writeStartElement("failure");
      xml.writeAttribute("message", legal(one.failure().lines().findFirst().orElseThrow()));
      xml.writeCharacters(legal(one.failure()));
      xml.writeEndElement();
    }
    xml.writeEndElement();
  }

  private static String seconds(double seconds) {
    return String.format(Locale.ROOT, "%.3f", seconds);
  }

  /** XML cannot hold most control characters. */
  private static String legal(String text) {
    return text.lines().map(Excerpt::visible).collect(joining("\n"));
  }
}
