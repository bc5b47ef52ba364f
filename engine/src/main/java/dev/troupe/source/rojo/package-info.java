/** The tree of Instances that Rojo would build from a project, read as far as it is touched. */
package dev.troupe.source.rojo;
