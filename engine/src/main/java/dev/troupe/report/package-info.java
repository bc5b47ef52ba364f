/** Reports for people and for programs. Nothing else in the runner prints. */
package dev.troupe.report;
