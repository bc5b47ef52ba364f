/** The plain data that passes between the planner, the supervisor, workers and the reporter. */
package dev.troupe.model.block;
