/** tiniest, which a project's own script configures and starts. */
package dev.troupe.framework.tiniest;
