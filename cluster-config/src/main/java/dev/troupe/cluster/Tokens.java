package dev.troupe.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.troupe.input.Spelling;
import dev.troupe.input.TextFile;
import dev.troupe.input.TomlSection;
import dev.troupe.input.ToolError;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The tokens that a farm accepts, kept as hashes in a file. Every question reads the file, so a
 * change holds at once in a farm that is serving. Thread-safe.
 */
public final class Tokens {
  private static final Pattern NAME = Pattern.compile("[\\w-]{1,64}");

  /** Whoever was given one token. */
  public record Holder(String name, Role role, String sha256) {}

  private final Path file;
  private String text = "";
  private List<Holder> holders = List.of();

  public Tokens(Path file) {
    this.file = file;
  }

  public synchronized List<Holder> all() {
    String now = TextFile.read(file);
    if (!now.equals(text)) {
      var top = TomlSection.parse(file.toString(), now);
      holders = top.keys().stream().map(name -> holder(name, top.section(name))).toList();
      text = now;
    }
    return holders;
  }

  /** The time that this takes says nothing of how near a wrong token was. */
  public Optional<Holder> holderOf(String token) {
    byte[] offered = hash(token).getBytes(UTF_8);
    Holder found = null;
    for (Holder holder : all()) {
      if (MessageDigest.isEqual(offered, holder.sha256.getBytes(UTF_8))) {
        found = holder;
      }
    }
    return Optional.ofNullable(found);
  }

  public synchronized FarmToken issue(String name, Role role, FarmUrl url, Identity farm) {
    if (!NAME.matcher(name).matches()) {
      throw new ToolError(
          "a token's name is 1 to 64 letters, digits, - or _, so \"" + name + "\" will not do");
    }
    var kept = new ArrayList<>(Files.exists(file) ? all() : List.of());
    if (kept.stream().anyMatch(holder -> holder.name.equals(name))) {
      throw new ToolError(
          "there is already a token named \"" + name + "\"; revoke it, or choose another name");
    }
    FarmToken token = FarmToken.generate(url, farm.pin());
    kept.add(new Holder(name, role, hash(token.text())));
    write(kept);
    return token;
  }

  public synchronized void revoke(String name) {
    var kept = new ArrayList<>(all());
    if (!kept.removeIf(holder -> holder.name.equals(name))) {
      throw new ToolError(
          "no token is named \""
              + name
              + "\""
              + Spelling.hint(name, kept.stream().map(Holder::name).toList()));
    }
    write(kept);
  }

  synchronized void revokeAll(Role role) {
    write(all().stream().filter(holder -> holder.role != role).toList());
  }

  private void write(List<Holder> kept) {
    var toml =
        new StringBuilder(
            "# Hashes of the tokens that this farm accepts; see `troupe farm token`.\n");
    for (Holder holder : kept) {
      toml.append(
          "\n[\"%s\"]\nrole = \"%s\"\nsha256 = \"%s\"\n"
              .formatted(holder.name, holder.role, holder.sha256));
    }
    PrivateFile.write(file, toml.toString());
  }

  private static Holder holder(String name, TomlSection entry) {
    return new Holder(
        name,
        entry.choice("role", Role.class).orElseThrow(() -> entry.error("role", "is missing")),
        StrictKeys.required(entry, "sha256", hash -> hash));
  }

  private static String hash(String token) {
    return Sha256.hex(token.getBytes(UTF_8));
  }
}
