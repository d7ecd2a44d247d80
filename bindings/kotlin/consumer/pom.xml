<?xml version="1.0" encoding="UTF-8"?>
<!-- A project that uses the installed jar as any other would. consumer.sh copies it out of the checkout. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId>
  <artifactId>consumer</artifactId>
  <version>1</version>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <kotlin.compiler.daemon>false</kotlin.compiler.daemon>
    <maven.compiler.release>17</maven.compiler.release>
  </properties>

  <dependencies>
    <dependency>
      <groupId>stelp</groupId>
      <artifactId>stelp</artifactId>
      <version>0.1.0</version>
    </dependency>
    <dependency>
      <groupId>dev.langchain4j</groupId>
      <artifactId>langchain4j</artifactId>
      <version>1.24.0</version>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.13.4</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.jetbrains.kotlin</groupId>
        <artifactId>kotlin-maven-plugin</artifactId>
        <version>2.2.21</version>
        <executions>
          <execution><phase>process-test-sources</phase><goals><goal>test-compile</goal></goals></execution>
        </executions>
        <configuration>
          <sourceDirs><dir>src/test/kotlin</dir></sourceDirs>
          <jvmTarget>17</jvmTarget>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.0</version>
        <configuration><parameters>true</parameters></configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.3</version>
        <configuration>
          <!-- The optimising JIT compiler's own memory would drown what GrowthTest looks for. -->
          <argLine>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xmx256m --enable-native-access=ALL-UNNAMED</argLine>
          <failIfNoTests>true</failIfNoTests>
          <systemPropertyVariables>
            <junit.jupiter.execution.timeout.default>5 m</junit.jupiter.execution.timeout.default>
          </systemPropertyVariables>
        </configuration>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.5.1</version>
        <configuration>
          <executable>java</executable>
          <classpathScope>test</classpathScope>
          <commandlineArgs>-classpath %classpath TimingKt timing.json</commandlineArgs>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
