<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.ptxport</groupId>
    <artifactId>ptxport</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>device-tests</artifactId>
  <description>Runs translated PTX on the real OpenCL runtimes, and checks the answers.</description>

  <dependencies>
    <dependency>
      <groupId>dev.ptxport</groupId>
      <artifactId>runner</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <environmentVariables>
            <LD_LIBRARY_PATH>${tools}/lib</LD_LIBRARY_PATH>
            <!-- The runtimes replace the JVM's signal handlers unless this chains them. -->
            <LD_PRELOAD>${java.home}/lib/libjsig.so</LD_PRELOAD>
            <POCL_CACHE_DIR>${project.build.directory}/pocl-cache</POCL_CACHE_DIR>
          </environmentVariables>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
