/**
 * The engine's side of the editor protocol, which {@code docs/editor-protocol.md} describes. It
 * decides all that an editor shows. Everything here runs on the one thread of its {@link Session}.
 */
package dev.troupe.editor;
