package dev.troupe.source.rojo;

import dev.troupe.input.Spelling;
import dev.troupe.input.ToolError;
import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Workspace;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A {@code *.project.json}. */
record ProjectFile(
    String path,
    @Nullable String name,
    JsonFields tree,
    List<SyncRules.Ignore> ignores,
    List<SyncRules.Sync> syncs,
    boolean legacyScripts) {

  static ProjectFile read(Workspace workspace, String path) {
    JsonFields top = JsonFields.read(workspace, path);
    if (!top.members().containsKey("tree")) {
      throw top.error("tree", "is missing");
    }
    var ignores = new ArrayList<SyncRules.Ignore>();
    for (String written : top.texts("globIgnorePaths")) {
      boolean negated = written.startsWith("!");
      String glob = negated || written.startsWith("\\!") ? written.substring(1) : written;
      ignores.add(new SyncRules.Ignore(glob(top, "globIgnorePaths", glob), negated));
    }
    return new ProjectFile(
        path,
        top.text("name"),
        top.object("tree"),
        ignores,
        top.objects("syncRules").stream().map(ProjectFile::sync).toList(),
        top.flag("emitLegacyScripts", true));
  }

  private static SyncRules.Sync sync(JsonFields rule) {
    String use = rule.requiredText("use");
    var kinds = new LinkedHashMap<String, FileKind>();
    for (FileKind known : FileKind.values()) {
      kinds.put(spelling(known), known);
    }
    FileKind kind = kinds.get(use);
    if (kind == null) {
      throw rule.error("use", "has an " + Spelling.unknown("kind of file", use, kinds.keySet()));
    }
    String exclude = rule.text("exclude");
    return new SyncRules.Sync(
        glob(rule, "pattern", rule.requiredText("pattern")),
        exclude == null ? null : glob(rule, "exclude", exclude),
        kind,
        rule.text("suffix"));
  }

  private static String spelling(FileKind kind) {
    return Pattern.compile("_(.)")
        .matcher(kind.name().toLowerCase(Locale.ROOT))
        .replaceAll(letter -> letter.group(1).toUpperCase(Locale.ROOT));
  }

  private static SyncRules.Glob glob(JsonFields owner, String key, String written) {
    try {
      return SyncRules.Glob.of(Paths.parent(owner.file()), written);
    } catch (ToolError e) {
      throw owner.error(key, "has \"" + written + "\", which is not a valid glob");
    }
  }
}
