<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>release</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <componentDescriptors>
    <componentDescriptor>contents.xml</componentDescriptor>
  </componentDescriptors>
</assembly>
