/** A project's files: their paths, their content, and the globs that choose among them. */
package dev.troupe.project.files;
