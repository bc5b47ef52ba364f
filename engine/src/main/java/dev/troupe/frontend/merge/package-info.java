/** Joins the blobs of shards into the result of one run. */
package dev.troupe.frontend.merge;
