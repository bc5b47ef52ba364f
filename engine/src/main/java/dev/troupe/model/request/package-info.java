/** What a run is asked to do, whoever asks: the command line, watch mode or an editor. */
package dev.troupe.model.request;
