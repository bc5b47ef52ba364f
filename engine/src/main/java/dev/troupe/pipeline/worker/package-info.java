/** What a backend implements, and the actor that puts its workers under the supervisor. */
package dev.troupe.pipeline.worker;
