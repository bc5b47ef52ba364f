/** Reports for people and for programs. Nothing else in the engine prints. */
package dev.troupe.report;
