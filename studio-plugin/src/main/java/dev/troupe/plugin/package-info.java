/** The Studio plugin as a file: how it is packaged, where it goes, and what an install holds. */
package dev.troupe.plugin;
