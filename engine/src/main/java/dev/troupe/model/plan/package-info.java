/** What the planner hands to the supervisor, the backends and the reporter. */
package dev.troupe.model.plan;
