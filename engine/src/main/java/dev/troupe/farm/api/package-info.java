/** The farm's HTTPS API: its messages, their JSON, and the calls that clients and nodes make. */
package dev.troupe.farm.api;
