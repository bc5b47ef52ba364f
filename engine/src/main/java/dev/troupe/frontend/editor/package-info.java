/**
 * The runner's side of the editor protocol, which {@code docs/reference/protocols.md} describes. It
 * decides all that an editor shows. Everything here runs on the one thread of its {@link
 * EditorSession}.
 */
package dev.troupe.frontend.editor;
