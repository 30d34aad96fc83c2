/* Generated from static/src by `make client`. Do not edit. */
import{E as a}from"./chunk-KQ7NPBY6.js";import"./chunk-HOQNJLS4.js";export{a as createTable};
