package dev.troupe.frontend.editor;

import static java.util.Objects.requireNonNull;

import dev.troupe.framework.lunit.LunitTests;
import dev.troupe.input.ToolError;
import dev.troupe.model.result.Words;
import dev.troupe.project.config.Suite;
import dev.troupe.project.files.Paths;
import dev.troupe.project.files.Workspace;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the catalog in step with the files. A Lunit spec is read from its source, saved or not. Any
 * other is loaded by a collect-only run, and never in a game engine: that takes a while, or money.
 */
final class CatalogUpdater {
  private final SessionContext context;
  private final Catalog catalog;
  private final Map<String, String> unsaved = new HashMap<>();
  private final Set<String> stale = new LinkedHashSet<>();
  private final Set<String> problems = new LinkedHashSet<>();
  private @Nullable ListingRun listing;
  private Runnable onProgress = () -> {};

  CatalogUpdater(SessionContext context, Catalog catalog) {
    this.context = context;
    this.catalog = catalog;
  }

  /** Sets what is run whenever a listing has brought more specs up to date. */
  void onProgress(Runnable listener) {
    onProgress = listener;
  }

  /** Lists those of {@code specs} that have changed, without waiting for a listing of others. */
  void hurry(Set<String> specs) {
    var files = new Workspace(context.directory(), Map.of(), false);
    specs.stream()
        .filter(path -> isCurrent(path) && catalog.hasNewText(path, files))
        .forEach(stale::add);
    if (!Collections.disjoint(stale, specs)) {
      cancel();
      proceed();
    }
  }

  /** Whether no listing of the spec is due or under way. */
  boolean isCurrent(String spec) {
    return !stale.contains(spec) && (listing == null || !listing.owed().contains(spec));
  }

  void refresh() {
    retake(true);
    proceed();
  }

  void changed(Set<String> paths) {
    SpecInventory before = catalog.inventory();
    if (before == null || paths.stream().anyMatch(before::isSettings)) {
      refresh();
      return;
    }
    boolean retakes = paths.stream().anyMatch(before::dependsOn);
    if (retakes) {
      retake(false);
    }
    SpecInventory now = requireNonNull(catalog.inventory());
    paths.stream().filter(now.specs()::containsKey).forEach(stale::add);
    if (paths.stream().anyMatch(Paths::isLuau)) {
      // A spec on a runtime may write files as it loads, which would set this off again.
      now.specs()
          .forEach(
              (path, spec) -> {
                if (isBroken(path)
                    && spec.suites().stream().noneMatch(suite -> suite.backend().isRuntime())) {
                  stale.add(path);
                }
              });
    }
    if (retakes || !stale.isEmpty()) {
      proceed();
    }
  }

  void edited(String path, @Nullable String text) {
    SpecInventory inventory = catalog.inventory();
    SpecInventory.Spec spec = inventory == null ? null : inventory.specs().get(path);
    if (text == null) {
      unsaved.remove(path);
    } else if (spec != null) {
      unsaved.put(path, text);
    }
    if (inventory != null && spec != null && spec.isLunit()) {
      preview(inventory, path);
    }
  }

  /** Makes a place in the tree for specs that a run has come to first. */
  void expect(Set<String> specs) {
    SpecInventory inventory = catalog.inventory();
    if (inventory == null || !inventory.specs().keySet().containsAll(specs)) {
      retake(false);
      proceed();
    }
    specs.stream()
        .filter(path -> catalog.treeOf(path) == null)
        .forEach(path -> catalog.keep(path, null));
  }

  /** Lists specs again because a run may have added tests that they no longer have. */
  void doubt(Set<String> specs) {
    if (stale.addAll(specs)) {
      proceed();
    }
  }

  void cancel() {
    if (listing != null) {
      listing.cancel();
      stale.addAll(listing.owed());
      listing = null;
    }
  }

  private boolean isBroken(String path) {
    SpecTree tree = catalog.treeOf(path);
    return tree != null && tree.error() != null;
  }

  private void retake(boolean relistsAll) {
    problems.clear();
    try {
      SpecInventory now = context.inventory();
      catalog.restock(now);
      for (String path : now.specs().keySet()) {
        if (relistsAll || catalog.treeOf(path) == null) {
          stale.add(path);
        }
      }
    } catch (ToolError e) {
      problems.add(Words.sentence(String.valueOf(e.getMessage())));
    }
  }

  private void proceed() {
    SpecInventory now = catalog.inventory();
    // A spec that never finishes loading must not hold up its own correction, or its removal.
    if (listing != null
        && !(Collections.disjoint(listing.owed(), stale)
            && requireNonNull(now).specs().keySet().containsAll(listing.owed()))) {
      cancel();
    }
    if (listing != null) {
      return;
    }
    if (now == null || !(collect(now, false) || collect(now, true))) {
      context.send(
          new Message.Listed(now == null ? List.of() : now.offers(), List.copyOf(problems)));
    }
    // A spec that is gone, or is read from its source, has needed no run.
    context.thread().execute(onProgress);
  }

  /** Starts on the stale specs that only engines run, or on the others, if there are any. */
  private boolean collect(SpecInventory now, boolean ofEngines) {
    var owed = new LinkedHashSet<String>();
    var suites = new LinkedHashSet<String>();
    for (String path : List.copyOf(stale)) {
      SpecInventory.Spec spec = now.specs().get(path);
      if (spec != null && spec.isLunit()) {
        preview(now, path);
      } else if (spec != null) {
        Optional<Suite> suite =
            spec.suites().stream()
                .filter(held -> held.backend().isEngine() == ofEngines)
                .findFirst();
        if (suite.isEmpty()) {
          continue;
        }
        owed.add(path);
        suites.add(suite.get().name());
      }
      stale.remove(path);
    }
    if (!owed.isEmpty()) {
      context.send(new Message.Listing(now.offers(), List.copyOf(problems)));
      listing =
          new ListingRun(context, catalog, now, suites, owed, ofEngines, onProgress, this::ended);
    }
    return !owed.isEmpty();
  }

  private void ended() {
    listing = null;
    proceed();
  }

  private void preview(SpecInventory now, String path) {
    try {
      String text = unsaved.get(path);
      text =
          text != null
              ? text
              : new Workspace(now.project().root(), Map.of(), false).read(path).text();
      catalog.preview(path, LunitTests.preview(path, text));
    } catch (ToolError e) {
      catalog.keep(path, e.getMessage());
    }
  }
}
