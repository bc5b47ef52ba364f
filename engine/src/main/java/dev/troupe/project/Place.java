package dev.troupe.project;

import org.jspecify.annotations.Nullable;

/** The Roblox place of a suite. {@code file} and {@code rojo} are project paths. */
public record Place(
    @Nullable String universeId,
    @Nullable String placeId,
    @Nullable String file,
    @Nullable String rojo) {
  /** Takes from {@code fallback} each key that this place lacks. */
  Place over(Place fallback) {
    return new Place(
        universeId == null ? fallback.universeId : universeId,
        placeId == null ? fallback.placeId : placeId,
        file == null ? fallback.file : file,
        rojo == null ? fallback.rojo : rojo);
  }
}
