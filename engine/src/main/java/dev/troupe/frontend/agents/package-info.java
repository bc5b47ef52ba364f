/** Instructions for coding agents, kept in a marked section of a project's {@code AGENTS.md}. */
package dev.troupe.frontend.agents;
