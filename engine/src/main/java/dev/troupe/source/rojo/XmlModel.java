package dev.troupe.source.rojo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.troupe.input.ToolError;
import dev.troupe.source.roblox.ApiClass;
import dev.troupe.source.roblox.ApiDatabase;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** Reads the XML form of a {@link Model}. */
final class XmlModel {
  private final List<Element> elements = new ArrayList<>();
  private final List<Integer> parents = new ArrayList<>();
  private final Map<String, Integer> numbersByReferent = new HashMap<>();

  /** By key, in Base64. Studio keeps tags here, and a property of this type holds only the key. */
  private final Map<String, String> sharedStrings = new HashMap<>();

  private XmlModel(Element document) {
    named(document, "SharedStrings")
        .flatMap(table -> children(table).stream())
        .forEach(shared -> sharedStrings.put(shared.getAttribute("md5"), shared.getTextContent()));
  }

  static Model read(String path, byte[] xml) {
    try {
      Element document = parse(xml);
      List<Element> roots = items(document);
      if (roots.size() != 1) {
        throw new ToolError(
            "%s has %d Instances at its top level, and Rojo takes a model with one"
                .formatted(path, roots.size()));
      }
      var reader = new XmlModel(document);
      reader.number(roots.getFirst(), 0);
      var items = new ArrayList<Model.Item>();
      for (Element element : reader.elements) {
        items.add(reader.item(element, reader.parents.get(items.size())));
      }
      return new Model(List.copyOf(items));
    } catch (IOException
        | SAXException
        | ParserConfigurationException
        | IllegalArgumentException
        | IndexOutOfBoundsException
        | BufferUnderflowException e) {
      throw new ToolError(
          path + " is not a valid model; save it from Studio again (" + e.getMessage() + ")", e);
    }
  }

  private static Element parse(byte[] xml)
      throws IOException, SAXException, ParserConfigurationException {
    var factory = DocumentBuilderFactory.newDefaultInstance();
    factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
    // These count each &amp; in a script, and with no DOCTYPE nothing else can expand.
    factory.setAttribute("jdk.xml.totalEntitySizeLimit", 0);
    factory.setAttribute("jdk.xml.maxGeneralEntitySizeLimit", 0);
    var builder = factory.newDocumentBuilder();
    builder.setErrorHandler(new DefaultHandler());
    return builder.parse(new ByteArrayInputStream(xml)).getDocumentElement();
  }

  private void number(Element item, int parent) {
    elements.add(item);
    parents.add(parent);
    int number = elements.size();
    numbersByReferent.put(item.getAttribute("referent"), number);
    items(item).forEach(child -> number(child, number));
  }

  private Model.Item item(Element item, int parent) {
    String className = item.getAttribute("class");
    ApiClass api = ApiDatabase.bundled().classNamed(className);
    String name = className;
    var properties = new HashMap<String, Object>();
    Map<String, Object> attributes = Map.of();
    for (Element saved : propertiesOf(item)) {
      String key = saved.getAttribute("name");
      switch (key) {
        case "Name" -> name = saved.getTextContent();
        case "AttributesSerialize" -> attributes = SavedAttributes.read(bytes(saved));
        case "Tags" -> {
          String tags = new String(bytes(saved), UTF_8);
          if (!tags.isEmpty()) {
            properties.put(key, List.of(tags.split("\0")));
          }
        }
        default -> {
          String property = api == null ? null : api.propertySavedAs(key);
          if (property != null) {
            properties.put(property, value(saved));
          }
        }
      }
    }
    return new Model.Item(className, name, parent, properties, attributes);
  }

  /** The host refuses a property whose type it does not know, when a script reads it. */
  private Object value(Element saved) {
    String text = saved.getTextContent();
    List<Element> parts = children(saved);
    return switch (saved.getTagName()) {
      case "string", "ProtectedString" -> text;
      case "bool" -> text.strip().equals("true");
      case "int", "int64", "float", "double", "token", "Faces", "Axes" -> number(text);
      case "Ref" -> Map.of("Ref", numbersByReferent.getOrDefault(text.strip(), 0));
      case "Content", "ContentId" -> Map.of("Content", text.strip());
      case "Vector2",
          "Vector3",
          "Vector2int16",
          "Vector3int16",
          "UDim",
          "NumberRange",
          "CoordinateFrame" ->
          numbers(saved);
      case "OptionalCoordinateFrame" ->
          Map.of("OptionalCFrame", parts.isEmpty() ? false : numbers(saved));
      case "Color3", "Color3uint8" -> parts.isEmpty() ? packedColor(text) : numbers(saved);
      case "UDim2", "Rect2D" -> runs(numbers(saved), 2);
      case "Ray" -> runs(numbers(saved), 3);
      case "NumberSequence" -> List.of(runs(numbers(saved), 3));
      case "ColorSequence" ->
          List.of(
              runs(numbers(saved), 5).stream()
                  .map(point -> List.of(point.getFirst(), point.subList(1, 4)))
                  .toList());
      case "Font" -> parts.stream().map(part -> part.getTextContent().strip()).toList();
      case "PhysicalProperties" ->
          parts.size() < 2
              ? "Default"
              : parts.stream().skip(1).map(part -> number(part.getTextContent())).toList();
      default -> Map.of("Unread", true);
    };
  }

  private static Object packedColor(String text) {
    long color = Long.parseLong(text.strip());
    return Map.of("Color3uint8", List.of(color >> 16 & 0xFF, color >> 8 & 0xFF, color & 0xFF));
  }

  /** The numbers at any depth, whether each has an element or spaces part them. */
  private static List<Double> numbers(Element saved) {
    List<Element> parts = children(saved);
    return (parts.isEmpty()
            ? Arrays.stream(saved.getTextContent().strip().split("\\s+")).map(XmlModel::number)
            : parts.stream().flatMap(part -> numbers(part).stream()))
        .toList();
  }

  private static double number(String text) {
    return Double.parseDouble(
        text.replaceFirst("(?i)inf", "Infinity").replaceFirst("(?i)-?nan.*", "NaN"));
  }

  private static List<List<Double>> runs(List<Double> numbers, int length) {
    return numbers.stream().gather(Gatherers.windowFixed(length)).toList();
  }

  private byte[] bytes(Element saved) {
    String text = saved.getTextContent();
    String encoded =
        saved.getTagName().equals("SharedString") ? sharedStrings.get(text.strip()) : text;
    if (encoded == null) {
      throw new IllegalArgumentException("it lacks the shared string \"" + text.strip() + "\"");
    }
    return Base64.getMimeDecoder().decode(encoded);
  }

  private static List<Element> items(Element parent) {
    return named(parent, "Item").toList();
  }

  private static List<Element> propertiesOf(Element item) {
    return named(item, "Properties").flatMap(list -> children(list).stream()).toList();
  }

  private static Stream<Element> named(Element parent, String tag) {
    return children(parent).stream().filter(child -> child.getTagName().equals(tag));
  }

  private static List<Element> children(Element parent) {
    var children = new ArrayList<Element>();
    for (Node node = parent.getFirstChild(); node != null; node = node.getNextSibling()) {
      if (node instanceof Element child) {
        children.add(child);
      }
    }
    return children;
  }
}
