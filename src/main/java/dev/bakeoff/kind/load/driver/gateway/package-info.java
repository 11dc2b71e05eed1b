/** The protocols between a web server and an application: FastCGI, uwsgi and SCGI. */
package dev.bakeoff.kind.load.driver.gateway;
