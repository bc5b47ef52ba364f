package dev.troupe.source.rojo;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * An Instance of {@code [place] file}, with the rules by which {@code rojo serve} lays a project
 * over it. Number 0 is the DataModel.
 */
record PlaceItem(Model place, int number) {
  boolean hasChildren() {
    return number == 0 || place.item(number).last() > number;
  }

  /**
   * The children once the project's are synced. One with the same name and class as a child of the
   * place takes that over, and a model file replaces its namesake whole.
   */
  List<InstanceDraft> merge(List<InstanceDraft> given, boolean keepsUnknown) {
    var waiting = new HashMap<List<String>, Queue<InstanceDraft>>();
    for (InstanceDraft draft : given) {
      List<String> key = draft.isModel() ? List.of(draft.name) : keyOf(draft.name, draft.className);
      waiting.computeIfAbsent(key, _ -> new ArrayDeque<>()).add(draft);
    }
    var merged = new LinkedHashSet<InstanceDraft>();
    for (int child : place.childrenOf(number)) {
      Model.Item item = place.item(child);
      InstanceDraft draft = take(waiting, keyOf(item.name(), item.className()));
      draft = draft != null ? draft : take(waiting, List.of(item.name()));
      // Rojo cannot remove a service or the Terrain.
      if (draft == null && (keepsUnknown || number == 0 || item.className().equals("Terrain"))) {
        draft = new InstanceDraft(item.name(), item.className());
        draft.keepsUnknown = true;
      }
      if (draft != null) {
        draft.saved = draft.isModel() ? null : new PlaceItem(place, child);
        merged.add(draft);
      }
    }
    merged.addAll(given);
    return new ArrayList<>(merged);
  }

  /** A place has one of each service, whatever it is called. */
  private List<String> keyOf(String name, String className) {
    return List.of(number == 0 && ProjectMapper.isService(className) ? "" : name, className);
  }

  private static @Nullable InstanceDraft take(
      Map<List<String>, Queue<InstanceDraft>> waiting, List<String> key) {
    Queue<InstanceDraft> drafts = waiting.get(key);
    return drafts == null ? null : drafts.poll();
  }

  /** What the place saved, less what syncing {@code draft} overwrites. */
  Model.Details detailsUnder(InstanceDraft draft) {
    Model.Details saved = place.details(number);
    saved.properties().keySet().removeAll(draft.properties.keySet());
    if (draft.kind == FileKind.TEXT) {
      saved.properties().remove("Value");
    } else if (draft.kind != null) {
      saved.properties().keySet().removeAll(List.of("Source", "RunContext"));
    }
    return draft.attributes.isEmpty() ? saved : new Model.Details(saved.properties(), Map.of());
  }
}
