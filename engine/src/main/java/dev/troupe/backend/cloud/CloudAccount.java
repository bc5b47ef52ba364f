package dev.troupe.backend.cloud;

import static java.util.Objects.requireNonNullElse;

import dev.troupe.input.ToolError;
import dev.troupe.project.config.Project;
import java.net.URI;
import java.util.List;
import java.util.regex.Pattern;

/** Where Open Cloud is, and the key that it takes. Only {@link OpenCloud} may see the key. */
record CloudAccount(URI address, String key) {
  static final String ADDRESS_VARIABLE = "TROUPE_CLOUD_URL";
  private static final String ROBLOX = "https://apis.roblox.com";
  private static final Pattern LOOPBACK = Pattern.compile("http://127\\.0\\.0\\.1:\\d{1,5}");
  private static final List<String> KEY_VARIABLES = List.of("ROBLOX_API_KEY", "LEST_API_KEY");

  /** The key may come from {@code .env}, but nothing in a project can say where it is sent. */
  static CloudAccount of(Project project) {
    String key =
        KEY_VARIABLES.stream()
            .map(name -> project.environment().getOrDefault(name, "").strip())
            .filter(value -> !value.isEmpty())
            .findFirst()
            .orElseThrow(
                () ->
                    new ToolError(
                        "the cloud backend needs an Open Cloud API key; set ROBLOX_API_KEY, or put it in .env"));
    if (!key.matches("[!-~]+")) {
      throw new ToolError(
          "the Open Cloud API key holds a space or a character that no key has; copy it again");
    }
    String standIn = project.callerEnvironment().get(ADDRESS_VARIABLE);
    if (standIn != null && !LOOPBACK.matcher(standIn).matches()) {
      throw new ToolError(
          ADDRESS_VARIABLE + " is for a local stand-in, and must look like http://127.0.0.1:8080");
    }
    return new CloudAccount(URI.create(requireNonNullElse(standIn, ROBLOX)), key);
  }

  /**
   * Whether a project's code may go to an address that the service names. A stand-in names only
   * itself.
   */
  boolean mayUploadTo(String uri) {
    return uri.startsWith(address.toString().equals(ROBLOX) ? "https://" : address + "/");
  }

  /** For text from the service, which might quote a request. JSON may escape a key's + and /. */
  String redact(String text) {
    return text.replaceAll(
        Pattern.quote(key)
            .replace("+", "\\E(?:\\+|\\\\u002[bB])\\Q")
            .replace("/", "\\E(?:\\\\?/|\\\\u002[fF])\\Q"),
        "[key]");
  }

  @Override
  public String toString() {
    return address.toString();
  }
}
