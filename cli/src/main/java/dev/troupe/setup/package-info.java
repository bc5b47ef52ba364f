/** Setting up a project or a machine. Nothing here destroys a file of the user's. */
package dev.troupe.setup;
