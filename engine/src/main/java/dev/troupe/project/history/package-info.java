/** What earlier runs of a project showed. It is a cache: losing it costs time, never a verdict. */
package dev.troupe.project.history;
