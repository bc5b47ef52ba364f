package dev.troupe.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The plugin as a Roblox XML model: a script, its modules, and one value that holds its settings.
 */
public final class PluginModel {
  private static final String MAIN = "main";
  private static final List<String> MODULES =
      List.of("Budget", "Controller", "Job", "Link", "Panel", "Session");
  private static final Pattern SETTINGS =
      Pattern.compile(
          "<string name=\"Value\">(\\w+) (\\p{XDigit}{64}) (\\d{1,5}) \\d+( debug)?</string>");

  /** Changes whenever the source does. */
  public static final String VERSION = version();

  private PluginModel() {}

  static String write(PluginSettings settings) {
    var children = new StringBuilder();
    for (String module : MODULES) {
      children.append(item("ModuleScript", module, "Source", source(module), ""));
    }
    String values =
        "%s %s %s %s%s"
            .formatted(
                settings.version(),
                settings.secret(),
                settings.firstPort(),
                PluginSettings.PORTS,
                settings.debug() ? " debug" : "");
    children.append(item("StringValue", "Settings", "Value", values, ""));
    return "<roblox version=\"4\">\n"
        + item("Script", "Troupe", "Source", source(MAIN), children.toString())
        + "</roblox>\n";
  }

  /** Empty if the model is not one that {@link #write} made. */
  static Optional<PluginSettings> read(String model) {
    Matcher found = SETTINGS.matcher(model);
    return found.find()
        ? Optional.of(
            new PluginSettings(
                found.group(1),
                found.group(2),
                Integer.parseInt(found.group(3)),
                found.group(4) != null))
        : Optional.empty();
  }

  private static String item(
      String type, String name, String property, String text, String children) {
    return """
        <Item class="%1$s" referent="%2$s">
        <Properties>
        <string name="Name">%2$s</string>
        <%3$s name="%4$s">%5$s</%3$s>
        </Properties>
        %6$s</Item>
        """
        .formatted(
            type,
            name,
            property.equals("Source") ? "ProtectedString" : "string",
            property,
            text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;"),
            children);
  }

  private static String version() {
    var all = new StringBuilder(source(MAIN));
    MODULES.forEach(module -> all.append(source(module)));
    return UUID.nameUUIDFromBytes(all.toString().getBytes(UTF_8)).toString().substring(0, 8);
  }

  private static String source(String name) {
    try (InputStream text =
        PluginModel.class.getResourceAsStream("/troupe/plugin/" + name + ".luau")) {
      return new String(requireNonNull(text).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
