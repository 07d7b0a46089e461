package dev.ptxport.cli.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ptxport.cli.io.Messages;
import dev.ptxport.cli.run.Outcome.Verdict;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Outcomes in the XML that CI systems read. */
final class JUnitReport {
  private JUnitReport() {}

  static byte[] of(List<Outcome> outcomes) {
    var text = new StringWriter();
    try {
      XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
      long failures = count(outcomes, Verdict.FAIL);
      long errors = outcomes.size() - failures - count(outcomes, Verdict.PASS);
      Duration time = outcomes.stream().map(Outcome::time).reduce(Duration.ZERO, Duration::plus);
      xml.writeStartDocument("UTF-8", "1.0");
      xml.writeStartElement("testsuite");
      xml.writeAttribute("name", "ptxport");
      xml.writeAttribute("tests", Integer.toString(outcomes.size()));
      xml.writeAttribute("failures", Long.toString(failures));
      xml.writeAttribute("errors", Long.toString(errors));
      xml.writeAttribute("time", seconds(time));
      for (Outcome outcome : outcomes) {
        xml.writeCharacters("\n");
        write(xml, outcome);
      }
      xml.writeEndDocument();
      xml.close();
    } catch (XMLStreamException e) {
      throw new IllegalStateException(e);
    }
    return (text + "\n").getBytes(UTF_8);
  }

  private static void write(XMLStreamWriter xml, Outcome outcome) throws XMLStreamException {
    Path file = outcome.file();
    xml.writeStartElement("testcase");
    xml.writeAttribute("classname", legal(Objects.toString(file.getParent(), "ptxport")));
    xml.writeAttribute("name", legal(String.valueOf(file.getFileName())));
    xml.writeAttribute("file", legal(file.toString()));
    xml.writeAttribute("time", seconds(outcome.time()));
    if (outcome.verdict() != Verdict.PASS) {
      xml.writeStartElement(outcome.verdict() == Verdict.FAIL ? "failure" : "error");
      xml.writeAttribute("message", legal(outcome.detail().lines().findFirst().orElse("")));
      xml.writeCharacters(legal(outcome.detail()));
      xml.writeEndElement();
    }
    if (!outcome.stdout().isEmpty()) {
      xml.writeStartElement("system-out");
      xml.writeCharacters(legal(outcome.stdout()));
      xml.writeEndElement();
    }
    xml.writeEndElement();
  }

  private static long count(List<Outcome> outcomes, Verdict verdict) {
    return outcomes.stream().filter(outcome -> outcome.verdict() == verdict).count();
  }

  private static String seconds(Duration time) {
    return String.format(Locale.ROOT, "%.3f", time.toMillis() / 1e3);
  }

  /** XML 1.0 has no way to write control characters, nor these two. */
  private static String legal(String text) {
    return Messages.printable(text).replaceAll("[\\x{FFFE}\\x{FFFF}]", "\uFFFD");
  }
}
