/** The second stage: turns specs into blocks, and hands them to the supervisor. */
package dev.troupe.pipeline.planner;
